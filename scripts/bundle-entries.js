// Each module costs up to a millisecond of start-up, and a check would load 150. So the command's entries take in
// what they need. The library's files stay as the compiler wrote them, for users' own bundlers.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { isBuiltin } from 'node:module'
import { dirname, join, relative, resolve, sep } from 'node:path'
import { build } from 'esbuild'

/** The packages that most runs load. Their licences go beside the bundles. */
const TAKEN_IN =
  /^(commander|@exodus\/bytes|entities|fastest-levenshtein|github-slugger|html-encoding-sniffer|ignore|yaml)(\/|$)/
/** Every bundle must use the one copy of these, for their classes or their state. */
const SHARED = ['base/error.js', 'cli/failure.js', 'cli/io/terminal.js'].map((path) => resolve('dist', path))
const CHECKING = ['cli/commands/check.js', 'cli/commands/move.js', 'check/hpurl-worker.js']
/** What nearly every check runs. */
const CORE = resolve('dist/check/check.js')
const COMMANDS = 'dist/cli/commands'

const REQUIRE = `import { createRequire as requireFrom } from 'node:module';
const require = requireFrom(import.meta.url);`

/** To import one of its own modules, Node reads every export, and so loads streams and more. `require` does not. */
const requireBuiltins = {
  name: 'require-builtins',
  setup(esbuild) {
    esbuild.onResolve({ filter: /^node:/ }, ({ path, kind }) =>
      kind === 'import-statement' ? { path, namespace: 'required', sideEffects: false } : undefined,
    )
    esbuild.onLoad({ filter: /./, namespace: 'required' }, ({ path }) => ({
      contents: `module.exports = require('${path}')`,
    }))
  },
}

/** Leaves out of a bundle in `folder` the other packages, and the files of ours for which `isApart` holds. */
const keepApart = (folder, isApart) => ({
  name: 'keep-apart',
  setup: (esbuild) =>
    esbuild.onResolve({ filter: /./ }, ({ kind, path, resolveDir }) => {
      if (kind === 'entry-point' || resolveDir.includes(`${sep}node_modules${sep}`, resolve().length)) return
      if (!/^[./]/.test(path)) return TAKEN_IN.test(path) && !isBuiltin(path) ? undefined : { external: true }
      const file = resolve(resolveDir, path)
      if (isApart(file, kind))
        return { external: true, path: `./${relative(folder, file).replaceAll(sep, '/')}` }
    }),
})

const OPTIONS = {
  allowOverwrite: true,
  bundle: true,
  format: 'esm',
  platform: 'node',
  // This puts constants in place of their names, which bundling has turned into variables.
  minifySyntax: true,
  // These are second copies, so they are kept small. Names stay, and lines stay short, for stack traces.
  minifyWhitespace: true,
  lineLimit: 200,
  loader: { '.json': 'copy' },
  metafile: true,
  logLevel: 'error',
}

/** An entry with what it imports statically. */
const bundleAlone = (entry, shared, options) =>
  build({
    ...OPTIONS,
    entryPoints: [entry],
    outfile: entry,
    ...options,
    plugins: [keepApart(dirname(entry), (file, kind) => kind === 'dynamic-import' || shared.includes(file))],
  })

/**
 * The commands that check links, in chunks that load when they are first needed. esbuild makes a chunk for each set of
 * entries that share a module, which would cut the core into dozens. It stays whole if every entry imports all of it.
 */
async function bundleChecking() {
  const present = (path) => readdirSync(dirname(path)).includes(path.slice(path.lastIndexOf('/') + 1))
  const options = {
    ...OPTIONS,
    entryPoints: CHECKING.map((path) => `dist/${path}`).filter(present),
    outdir: COMMANDS,
    entryNames: '[name]',
    chunkNames: 'check-[name]-[hash]',
    assetNames: 'check-[name]',
    splitting: true,
    banner: { js: REQUIRE },
    plugins: [requireBuiltins, keepApart(COMMANDS, (file) => SHARED.includes(file))],
  }
  const { metafile } = await build({ ...options, write: false })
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

/** `diff` installs nearly a megabyte, of which these files use one small function. They take it in, with its licence. */
function takeInDiff() {
  const licence = readFileSync('node_modules/diff/LICENSE', 'utf8').trim()
  return build({
    entryPoints: ['dist/locate/quotes/words.js', 'dist/check/edits/fix/reworded.js'],
    outdir: 'dist',
    outbase: 'dist',
    allowOverwrite: true,
    bundle: true,
    format: 'esm',
    external: ['./wording.js'],
    banner: { js: `/*! This file holds diffArrays of the package diff.\n\n${licence}\n*/` },
    logLevel: 'error',
  })
}

function writeLicences(results) {
  const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs))
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []))
  const licences = [...folders].sort().map((folder) => {
    const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name))
    return `${folder.replace(/.*node_modules\//, '')}\n\n${readFileSync(join(folder, file), 'utf8').trim()}\n`
  })
  writeFileSync('dist/cli/BUNDLED-LICENSES.txt', licences.join(`\n${'-'.repeat(80)}\n\n`))
}

export async function bundleEntries() {
  await takeInDiff()
  writeLicences(
    await Promise.all([
      bundleAlone('dist/cli/main.js', []),
      bundleAlone('dist/cli/program.js', SHARED, { banner: { js: REQUIRE } }),
      bundleChecking(),
    ]),
  )
}
