// The commands that check links, in chunks that load when they are first needed. src/cli/chunks runs them.
import { createHash } from 'node:crypto'
import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { basename, relative, resolve, sep } from 'node:path'
import { build, transform } from 'esbuild'
import { keepApart, OPTIONS, REQUIRE, SHARED } from './bundle-options.js'

const COMMANDS = 'dist/cli/commands'
/** What nearly every check runs. */
const CORE = resolve('dist/check/check.js')
const ENTRIES = [`${COMMANDS}/check.js`, `${COMMANDS}/move.js`, 'dist/check/hpurl-worker.js']

/** To import one of its own modules, Node reads every export, and so loads streams and more. `require` does not. */
const requireBuiltins = {
  name: 'require-builtins',
  setup(esbuild) {
    esbuild.onResolve({ filter: /^node:/ }, ({ path, kind }) =>
      kind === 'import-statement' ? { path, namespace: 'required' } : undefined,
    )
    esbuild.onLoad({ filter: /./, namespace: 'required' }, ({ path }) => ({
      contents: `module.exports = require('${path}')`,
    }))
  },
}

/**
 * esbuild makes a chunk for each set of entries that share a module, which would cut the core into dozens. It stays
 * whole if every entry imports all of it.
 */
async function buildChunks() {
  const options = {
    ...OPTIONS,
    entryPoints: ENTRIES,
    outdir: COMMANDS,
    entryNames: 'check-entry-[name]',
    chunkNames: 'check-[name]-[hash]',
    assetNames: 'check-[name]',
    splitting: true,
    write: false,
    define: { 'import.meta.url': 'bundleUrl' },
    plugins: [requireBuiltins, keepApart(COMMANDS, (file) => SHARED.includes(file))],
  }
  const { metafile } = await build(options)
  const entries = Object.values(metafile.outputs).flatMap(({ entryPoint }) =>
    entryPoint ? resolve(entryPoint) : [],
  )
  const importCore = {
    name: 'import-core',
    setup(esbuild) {
      esbuild.onResolve({ filter: /^core$/ }, () => ({ path: CORE, sideEffects: true }))
      esbuild.onLoad({ filter: /\.js$/, namespace: 'file' }, ({ path }) => {
        if (!entries.includes(path) || path === CORE) return
        return { contents: `${readFileSync(path, 'utf8')}\nimport 'core'` }
      })
    },
  }
  return build({ ...options, plugins: [importCore, ...options.plugins] })
}

/** A module as the script that `Chunks` expects. */
async function asScript(source, { imports }) {
  const names = imports
    .filter(({ kind }) => kind === 'import-statement')
    .map(({ path, external }) => (external ? path : `./${basename(path)}`))
  const loading = source.replaceAll(/\bimport\((?=\s*")/g, 'loadLater(')
  const { code } = await transform(loading, { format: 'cjs', minify: true, lineLimit: OPTIONS.lineLimit })
  // V8 compiles a function in parentheses at once, and does not parse it twice.
  return `({imports:${JSON.stringify([...new Set(names)])},run:(function(module,require,loadLater,bundleUrl){"use strict";${code}})})`
}

/** The modules that stand where the entries did. */
function writeEntries(id) {
  // The shared modules are named here, so that Node reads them beside the loader and not after it.
  const shared = SHARED.map((path) => `import '${relative(COMMANDS, path).replaceAll(sep, '/')}'\n`).join('')
  const withChunks = (name, code) =>
    writeFileSync(`${COMMANDS}/${name}.js`, `${shared}import { Chunks } from './chunks.js'\n${code}\n`)
  for (const name of ['check', 'move'])
    withChunks(
      name,
      `export const { usage, run } = await new Chunks('${id}').command('./check-entry-${name}.js')`,
    )
  withChunks('hpurl-worker', `await new Chunks('${id}').load('./check-entry-hpurl-worker.js')`)
}

export async function bundleChecking() {
  const result = await buildChunks()
  const hash = createHash('sha256')
  for (const { path, text } of result.outputFiles) {
    const output = result.metafile.outputs[relative('.', path).replaceAll(sep, '/')]
    const content = path.endsWith('.js') ? await asScript(text, output) : text
    hash.update(content)
    writeFileSync(path, content)
  }
  writeEntries(hash.digest('hex').slice(0, 16))
  await build({
    ...OPTIONS,
    entryPoints: ['dist/cli/chunks/chunks.js'],
    outdir: COMMANDS,
    banner: { js: REQUIRE },
    plugins: [requireBuiltins],
  })
  rmSync('dist/cli/chunks', { recursive: true })
  return result
}
