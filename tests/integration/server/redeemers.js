import { fork } from 'node:child_process'
import { once } from 'node:events'
import { onTestFinished } from 'vitest'
import { runtimePath } from '../../../scripts/runtimes.js'

/** A process that runs redeemer.js until the test ends. */
export async function startRedeemer(name, address, publicKey) {
  const child = fork(new URL('redeemer.js', import.meta.url), [name, address, publicKey], {
    execArgv: ['--no-warnings'],
    execPath: name.includes('sqlite') ? runtimePath('node22') : process.execPath,
  })
  const kill = () => child.kill('SIGKILL')
  onTestFinished(kill)
  const ended = once(child, 'exit').then(([code, signal]) => {
    if (!signal) throw new Error(`A redeemer ended with status ${code}`)
    return []
  })
  const answer = async () => (await Promise.race([once(child, 'message'), ended]))[0]
  await answer()
  return {
    kill,
    /** The verdicts, or `undefined` if the process is killed first. */
    redeem(issuer, links, faults) {
      child.send({ issuer, links, faults })
      return answer()
    },
  }
}
