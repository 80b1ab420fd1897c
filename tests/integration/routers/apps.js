// Builds and starts an example with its framework's own commands.
import { exec, spawn } from 'node:child_process'
import { once } from 'node:events'
import { delimiter, join } from 'node:path'
import { promisify } from 'node:util'
import { afterAll, beforeAll, expect, vi } from 'vitest'
import { freePort } from '../../../scripts/free-port.js'
import { env as baseEnv, workspace } from './install.js'
import { proxy } from './proxy.js'

/** Runs an example for the tests of this block. `start` listens on `$PORT`. The result is filled in by then. */
export function runApp(folder, { build, start, env: settings, majors, path = '/' }) {
  const app = {}
  let child
  let ended
  beforeAll(async () => {
    const cwd = join(workspace(majors), folder)
    const port = await freePort()
    const PATH = [
      ...[cwd, workspace(majors), workspace()].map((each) => join(each, 'node_modules/.bin')),
      baseEnv.PATH,
    ].join(delimiter)
    const env = {
      ...baseEnv,
      ...settings,
      PATH,
      PORT: port,
      HOST: '127.0.0.1',
      PROTOCOL_HEADER: 'x-forwarded-proto',
    }
    if (build) await promisify(exec)(build, { cwd, env })
    // In a group of its own, so that its workers end with it.
    child = spawn(`exec ${start}`, {
      cwd,
      env,
      shell: true,
      detached: true,
      stdio: ['ignore', 'ignore', 'inherit'],
    })
    const status = () =>
      fetch(`http://127.0.0.1:${port}${path}`, { headers: { 'x-forwarded-proto': 'http' } }).then(
        (answer) => answer.status,
        () => 0,
      )
    ended = once(child, 'exit')
    await Promise.race([
      vi.waitFor(async () => expect(await status()).toBe(200), { timeout: 300_000, interval: 100 }),
      ended.then(() => expect.unreachable(`"${start}" ended`)),
    ])
    Object.assign(app, await proxy(port))
  })
  afterAll(async () => {
    app.close?.()
    if (child?.exitCode === null) process.kill(-child.pid, 'SIGKILL')
    await ended
  })
  return app
}

/** A Vite app, built with React's and Vue's development checks. In history mode it lives under a base path. */
export function runViteApp(folder, { isHashMode, majors, env }) {
  const path = isHashMode ? '/' : '/birds/'
  const flags = `--base ${path} --outDir dist/$PORT`
  const app = runApp(folder, {
    build: `vite build --mode development ${flags}`,
    start: `vite preview --host $HOST --port $PORT ${flags}`,
    env: { ...env, NODE_ENV: 'development', VITE_MODE: isHashMode ? 'hash' : 'history' },
    majors,
    path,
  })
  return { app, path, isHashMode }
}

/** A Vite app that is built once. The result gives an example for each set of `data-` attributes on its `<html>`. */
export function runViteAppWithSettings(folder, { majors } = {}) {
  const { app: built, path } = runViteApp(folder, { majors })
  return (settings = {}) => ({
    app: withProxy(built, { settings }),
    path,
    isHashMode: settings.mode === 'hash',
  })
}

/** The same running app, behind another proxy. */
export function withProxy(running, options) {
  const app = {}
  beforeAll(async () => void Object.assign(app, await proxy(running.port, options)))
  afterAll(() => app.close?.())
  return app
}
