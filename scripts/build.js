// Compiles src/ to dist/, installing the dependencies first when they are missing.
import { execFileSync, execSync } from 'node:child_process'
import { chmodSync, existsSync, readFileSync, rmSync } from 'node:fs'
import { dirname, join, relative, sep } from 'node:path'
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

// Each module costs about a millisecond of start-up, so these entries take in what they import statically.
const { build } = await import('esbuild')

/** `shared` are the modules that must not be copied. */
function bundle(entry, shared = []) {
  const keepApart = ({ kind, path, resolveDir }) =>
    path[0] === '.' && (kind === 'dynamic-import' || shared.some((name) => path.endsWith(name)))
      ? { external: true, path: `./${relative(dirname(entry), join(resolveDir, path)).replaceAll(sep, '/')}` }
      : undefined
  return build({
    entryPoints: [entry],
    outfile: entry,
    allowOverwrite: true,
    bundle: true,
    format: 'esm',
    platform: 'node',
    packages: 'external',
    plugins: [{ name: 'keep-apart', setup: (esbuild) => esbuild.onResolve({ filter: /./ }, keepApart) }],
  })
}

await bundle('dist/cli/main.js')
chmodSync('dist/cli/main.js', 0o755)
for (const entry of ['dist/check/check.js', 'dist/check/worker.js', 'dist/check/pages/markdown.js'])
  await bundle(entry, ['/base/error.js', '/source/decode.js'])
await bundle('dist/cli/commands/check.js', [
  '/base/error.js',
  '/source/decode.js',
  '/check/check.js',
  '/failure.js',
  '/terminal.js',
])
await (await import('./build-script-tag.js')).buildScriptTag()
