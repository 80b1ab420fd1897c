// Each module costs about a millisecond of start-up, so the entries of the command take in what they import statically.
import { dirname, join, relative, sep } from 'node:path'
import { build } from 'esbuild'

/** To import CommonJS, Node first compiles a lexer, which takes 40 ms. These are required instead. */
const COMMON_JS = /^(commander|fastest-levenshtein|html-encoding-sniffer|ignore)$/
const REQUIRE =
  "import { createRequire } from 'node:module';\nconst require = createRequire(import.meta.url);"

const requireCommonJs = {
  name: 'require-common-js',
  setup(esbuild) {
    esbuild.onResolve({ filter: COMMON_JS }, ({ path, namespace }) =>
      namespace === 'required' ? { external: true } : { path, namespace: 'required' },
    )
    esbuild.onLoad({ filter: /./, namespace: 'required' }, ({ path }) => ({
      contents: `module.exports = require('${path}')`,
    }))
  },
}

/** `shared` are the modules that must not be copied. */
function bundle(entry, shared) {
  const keepApart = ({ kind, path, resolveDir }) =>
    path[0] === '.' &&
    kind !== 'entry-point' &&
    (kind === 'dynamic-import' || shared?.some((name) => path.endsWith(name)))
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
    banner: shared && { js: REQUIRE },
    plugins: [
      requireCommonJs,
      { name: 'keep-apart', setup: (esbuild) => esbuild.onResolve({ filter: /./ }, keepApart) },
    ],
  })
}

export async function bundleEntries() {
  await bundle('dist/cli/main.js')
  for (const entry of [
    'cli/program.js',
    'cli/commands/check.js',
    'check/check.js',
    'check/worker.js',
    'check/formats/markdown.js',
  ])
    await bundle(`dist/${entry}`, ['/base/error.js', '/failure.js', '/terminal.js', '/check/check.js'])
}
