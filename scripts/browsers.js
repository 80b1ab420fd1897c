// Finds Chromium and Firefox for the tests, and installs them if they are missing.
import { execFileSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { delimiter, join } from 'node:path'

export const isRoot = process.getuid?.() === 0

const BROWSERS = {
  chromium: {
    setting: 'HPURL_CHROMIUM',
    commands: ['chromium', 'chromium-browser', 'google-chrome'],
    debian: 'chromium',
    download: 'chrome',
  },
  firefox: {
    setting: 'HPURL_FIREFOX',
    commands: ['firefox-esr', 'firefox'],
    debian: 'firefox-esr',
    download: 'firefox',
  },
}

const onPath = (commands) =>
  commands
    .flatMap((command) => process.env.PATH.split(delimiter).map((folder) => join(folder, command)))
    .find(existsSync)

async function download(browser) {
  const { detectBrowserPlatform, getInstalledBrowsers, install, resolveBuildId } = await import(
    '@puppeteer/browsers'
  )
  const cacheDir = join(homedir(), '.cache', 'hpurl-browsers')
  const installed = (await getInstalledBrowsers({ cacheDir })).find((found) => found.browser === browser)
  if (installed) return installed.executablePath
  console.error(`No ${browser} was found. Downloading its makers' build to ${cacheDir}…`)
  const buildId = await resolveBuildId(browser, detectBrowserPlatform(), 'stable')
  return (await install({ browser, buildId, cacheDir })).executablePath
}

export async function findBrowser(name) {
  const { setting, commands, debian, download: product } = BROWSERS[name]
  const chosen = process.env[setting]
  if (chosen && !existsSync(chosen)) throw new Error(`${setting} names ${chosen}, which does not exist`)
  const found = chosen || onPath(commands)
  if (found) return found
  if (!isRoot || !onPath(['apt-get'])) return download(product)

  console.error(`No ${name} was found. Installing Debian's ${debian}…`)
  const options = { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } }
  execFileSync('apt-get', ['update', '-qq'], options)
  execFileSync('apt-get', ['install', '-y', '-qq', debian], options)
  return onPath(commands)
}

export async function launch(name) {
  const { default: puppeteer } = await import('puppeteer-core')
  const executablePath = await findBrowser(name)
  if (name === 'firefox') {
    // Automation lifts the limit on history calls; these are the values that users have.
    const extraPrefsFirefox = {
      'dom.navigation.navigationRateLimit.count': 1000,
      'media.autoplay.default': 0,
    }
    return puppeteer.launch({ browser: 'firefox', executablePath, extraPrefsFirefox })
  }
  const quiet = [
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
    '--no-first-run',
  ]
  return puppeteer.launch({
    executablePath,
    args: [...quiet, '--autoplay-policy=no-user-gesture-required', ...(isRoot ? ['--no-sandbox'] : [])],
    ignoreDefaultArgs: ['--disable-ipc-flooding-protection'],
  })
}
