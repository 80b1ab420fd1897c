// Finds Chromium, Firefox and WebKit for the tests, and installs them if they are missing.
import { execFileSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { delimiter, join } from 'node:path'
import { launchWebKit } from './webkit/launch.js'

export const isRoot = process.getuid?.() === 0

const BROWSERS = {
  chromium: {
    setting: 'HPURL_CHROMIUM',
    commands: ['chromium', 'chromium-browser', 'google-chrome'],
    debian: ['chromium'],
    download: 'chrome',
  },
  firefox: {
    setting: 'HPURL_FIREFOX',
    commands: ['firefox-esr', 'firefox'],
    debian: ['firefox-esr'],
    download: 'firefox',
  },
  webkit: {
    setting: 'HPURL_WEBKIT',
    commands: ['WebKitWebDriver'],
    needs: 'Xvfb',
    debian: ['webkit2gtk-driver', 'xvfb'],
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

export function installFromDebian(packages) {
  const options = { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } }
  const args = ['install', '-y', '-qq', '--no-install-recommends', '--no-upgrade', ...packages]
  console.error(`About to run: apt-get ${args.join(' ')}`)
  execFileSync('apt-get', ['update', '-qq'], options)
  execFileSync('apt-get', ['-o', 'DPkg::Lock::Timeout=300', ...args], options)
}

export async function findBrowser(name) {
  const { setting, commands, needs, debian, download: product } = BROWSERS[name]
  const chosen = process.env[setting]
  if (chosen && !existsSync(chosen)) throw new Error(`${setting} names ${chosen}, which does not exist`)
  const found = chosen || onPath(commands)
  if (found && (!needs || onPath([needs]))) return found
  if (isRoot && onPath(['apt-get'])) {
    console.error(`The tests need ${name}, which was not found.`)
    installFromDebian(debian)
    return found || onPath(commands)
  }
  if (product) return download(product)
  throw new Error(`The tests need ${name}. On Debian or Ubuntu: sudo apt-get install ${debian.join(' ')}`)
}

export async function launch(name) {
  const executablePath = await findBrowser(name)
  if (name === 'webkit') return launchWebKit(executablePath)
  const { default: puppeteer } = await import('puppeteer-core')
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
