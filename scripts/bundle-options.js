// What the command's bundles have in common.
import { isBuiltin } from 'node:module'
import { relative, resolve, sep } from 'node:path'

/** The packages that most runs load. Their licences go beside the bundles. */
const TAKEN_IN =
  /^(commander|@exodus\/bytes|entities|fastest-levenshtein|github-slugger|html-encoding-sniffer|ignore|yaml)(\/|$)/
/** Every bundle must use the one copy of these, for their classes or their state. */
export const SHARED = ['base/error.js', 'cli/failure.js', 'cli/io/terminal.js'].map((path) =>
  resolve('dist', path),
)

export const REQUIRE = `import { createRequire as requireFrom } from 'node:module';
const require = requireFrom(import.meta.url);`

/** Leaves out of a bundle in `folder` the other packages, and the files of ours for which `isApart` holds. */
export const keepApart = (folder, isApart) => ({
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

export const OPTIONS = {
  allowOverwrite: true,
  bundle: true,
  format: 'esm',
  platform: 'node',
  // This puts constants in place of their names, which bundling has turned into variables.
  minifySyntax: true,
  // These are second copies, so they are kept small.
  minifyWhitespace: true,
  lineLimit: 200,
  loader: { '.json': 'copy' },
  metafile: true,
  logLevel: 'error',
}
