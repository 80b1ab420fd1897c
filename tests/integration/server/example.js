import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { onTestFinished } from 'vitest'

/** Starts an example as a user does, on this Node and with these settings. It ends with the test. */
export async function startExample(name, node, settings) {
  const env = { ...process.env, PORT: 0, NODE_NO_WARNINGS: 1, ...settings }
  const child = spawn(node, ['examples/start.js', name], { env, stdio: ['ignore', 'pipe', 'inherit'] })
  const exited = once(child, 'exit')
  const kill = () => (child.kill('SIGKILL') ? exited : undefined)
  onTestFinished(kill)
  const log = []
  const { origin } = await new Promise((resolve, reject) => {
    exited.then(() => reject(new Error('The example did not start')))
    createInterface(child.stdout).on('line', (line) =>
      line.startsWith('Open ') ? resolve(new URL(line.slice(5))) : log.push(line),
    )
  })
  return { origin, log, kill }
}
