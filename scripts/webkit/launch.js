// Starts WebKitGTK's WebDriver on a virtual screen. Each page is a session of its own.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { setTimeout as pause } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { freePort } from '../free-port.js'
import { webDriverPage } from './page.js'

// With no window manager, the window under the pointer has the focus. The pointer starts in the middle of the
// screen, so a small screen keeps it over the narrowest window. Windows may be larger than the screen.
const SCREEN = '600x600x24'
const BROWSER_OPTIONS = { args: ['--automation', '--autoplay-policy=allow'] }
const START_TIMEOUT_MS = 35_000

async function startScreen() {
  const screen = spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', SCREEN], {
    stdio: ['ignore', 'pipe', 'ignore'],
  })
  const [number] = await once(screen.stdout, 'data')
  return { screen, display: `:${Number(number)}` }
}

const commandsTo = (base) => async (method, path, body, signal) => {
  const response = await fetch(base + path, { method, body: body && JSON.stringify(body), signal })
  const { value } = await response.json()
  if (!response.ok) throw new Error(`WebKit: ${value.error} at ${path}. ${value.message}`)
  return value
}

export async function launchWebKit(driverPath) {
  const { screen, display } = await startScreen()
  const port = await freePort()
  const settings = fileURLToPath(new URL('.', import.meta.url))
  const driver = spawn(driverPath, [`--port=${port}`], {
    stdio: 'ignore',
    env: { ...process.env, DISPLAY: display, GDK_BACKEND: 'x11', XDG_CONFIG_HOME: settings },
  })
  const close = () => {
    process.off('exit', close)
    driver.kill()
    screen.kill()
  }
  process.on('exit', close)

  const base = `http://127.0.0.1:${port}`
  const send = commandsTo(base)
  while (!(await send('GET', '/status').catch(() => false))) {
    if (driver.exitCode !== null) throw new Error(`${driverPath} ended with status ${driver.exitCode}`)
    await pause(50)
  }

  /** Now and then the driver never answers this request, and answers the next. */
  function newSession(triesLeft = 2) {
    const capabilities = { alwaysMatch: { 'webkitgtk:browserOptions': BROWSER_OPTIONS } }
    return send('POST', '/session', { capabilities }, AbortSignal.timeout(START_TIMEOUT_MS)).catch(
      (error) => {
        if (error.name === 'TimeoutError' && triesLeft > 0) return newSession(triesLeft - 1)
        throw error
      },
    )
  }

  async function newPage() {
    const { sessionId } = await newSession()
    const sendToSession = commandsTo(`${base}/session/${sessionId}`)
    await sendToSession('POST', '/timeouts', { script: 120_000 })
    return webDriverPage(sendToSession)
  }
  return { newPage, close }
}
