// Each module costs up to a millisecond of start-up, and a check would load 150. So the command's entries take in
// what they need. The library's files stay as the compiler wrote them, for users' own bundlers.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { build } from 'esbuild'
import { bundleChecking } from './bundle-checking.js'
import { keepApart, OPTIONS, REQUIRE, SHARED } from './bundle-options.js'

/** An entry with what it imports statically. */
const bundleAlone = (entry, shared, options) =>
  build({
    ...OPTIONS,
    entryPoints: [entry],
    outfile: entry,
    ...options,
    plugins: [keepApart(dirname(entry), (file, kind) => kind === 'dynamic-import' || shared.includes(file))],
  })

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
