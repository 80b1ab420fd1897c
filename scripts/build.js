// Compiles src/ to dist/, installing the dependencies first when they are missing.
import { execFileSync, execSync } from 'node:child_process'
import { chmodSync, existsSync, readFileSync, rmSync } from 'node:fs'
import { join, relative } from 'node:path'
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

// Each module costs about a millisecond of start-up, so the command's entry takes in what it imports statically.
const { build } = await import('esbuild')
const keepLazy = ({ kind, path, resolveDir }) =>
  kind === 'dynamic-import'
    ? { external: true, path: `./${relative('dist/cli', join(resolveDir, path))}` }
    : undefined
const plugins = [{ name: 'keep-lazy', setup: (esbuild) => esbuild.onResolve({ filter: /./ }, keepLazy) }]
const main = 'dist/cli/main.js'
await build({
  entryPoints: [main],
  outfile: main,
  allowOverwrite: true,
  bundle: true,
  format: 'esm',
  platform: 'node',
  plugins,
})
chmodSync(main, 0o755)

await (await import('./build-script-tag.js')).buildScriptTag()
