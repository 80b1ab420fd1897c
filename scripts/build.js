// Compiles src/ to dist/, installing the dependencies first when they are missing.
import { execFileSync, execSync } from 'node:child_process'
import { chmodSync, existsSync, readFileSync, rmSync } from 'node:fs'
import { fileURLToPath } from 'node:url'

process.chdir(fileURLToPath(new URL('..', import.meta.url)))
// Standard output stays clean for `npm run hpurl` and `npm pack --json`.
const stdio = ['ignore', 2, 2]

const { dependencies, devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'))
const names = Object.keys({ ...dependencies, ...devDependencies })
if (names.some((name) => !existsSync(`node_modules/${name}/package.json`))) {
  console.error('Installing dependencies…')
  // `npm install -g git+…` runs this without dependencies and hands down its --global.
  execSync(
    'npm ci --include=dev --ignore-scripts --global=false --location=project --prefix=. --dry-run=false',
    { stdio },
  )
}

rmSync('dist', { recursive: true, force: true })
execFileSync(process.execPath, ['node_modules/typescript/bin/tsc'], { stdio })

await (await import('./prune-declarations.js')).pruneDeclarations()
await (await import('./bundle-entries.js')).bundleEntries()
chmodSync('dist/cli/main.js', 0o755)
await (await import('./build-script-tag.js')).buildScriptTag()
