// npm runs this after an install in the checkout, before packing, and for an install from a git URL.
import { cpSync, existsSync, lstatSync, readFileSync, realpathSync, rmSync } from 'node:fs'
import { basename, join } from 'node:path'
import './build.js'

// For `npm install -g git+…`, npm prepares a temporary clone with an inner install that inherits --global and so
// links the clone into the global folder. It then unpacks through that link and deletes the clone, which leaves
// nothing. On npm's second call of this script, the link is turned back into what it replaced: a folder that holds
// the runtime dependencies.
const { npm_config_global_prefix: prefix, _PACOTE_NO_PREPARE_: isInnerInstall } = process.env
if (prefix && !isInnerInstall && basename(process.cwd()).startsWith('git-clone')) {
  const installed = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'hpurl')
  const isLink = lstatSync(installed, { throwIfNoEntry: false })?.isSymbolicLink()
  if (isLink && existsSync(installed) && realpathSync(installed) === realpathSync('.')) {
    rmSync(installed)
    const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'))
    for (const [path, { dev, devOptional, peer }] of Object.entries(packages)) {
      if (path && !dev && !devOptional && !peer) cpSync(path, join(installed, path), { recursive: true })
    }
  }
}
