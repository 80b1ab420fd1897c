// Holds docs/browsers.md to what the code uses. The versions are from MDN's compatibility data.
import { readFileSync } from 'node:fs'
import { build } from 'esbuild'
import { expect, test } from 'vitest'

/** [how a feature shows in the code, Chrome, Firefox, Safari] */
const FEATURES = [
  [/^/, 94, 93, 15.4], // ES2022, which the package is compiled to
  [/\.findLast(Index)?\(/, 97, 104, 15.4],
  [/\.to(Sorted|Reversed|Spliced)\(/, 110, 115, 16],
  [/\(\?<[=!]/, 62, 78, 16.4],
  [/\.(to|is)WellFormed\(/, 111, 119, 16.4],
  [/Array\.fromAsync/, 121, 115, 16.4],
  [/DecompressionStream/, 80, 113, 16.4],
  [/URL\.canParse/, 120, 115, 17],
  [/name: ?"Ed25519"|, ?"Ed25519"/, 137, 129, 17],
  [/\.(union|intersection|difference)\(/, 122, 127, 17],
  [/(Object|Map)\.groupBy/, 117, 119, 17.4],
  [/Promise\.withResolvers/, 119, 121, 17.4],
  [/AbortSignal\.any/, 116, 124, 17.4],
  [/Intl\.Segmenter/, 87, 125, 14.1],
  [/URL\.parse\(/, 126, 126, 18],
]

const { exports } = JSON.parse(readFileSync('package.json', 'utf8'))
const page = readFileSync('docs/browsers.md', 'utf8')
const inBrowsers = Object.keys(exports).filter((path) => exports[path].types && path !== './check')

test.each(inBrowsers)('%s', async (path) => {
  const { outputFiles } = await build({
    entryPoints: [exports[path].browser ?? exports[path].default],
    bundle: true,
    minifyWhitespace: true,
    format: 'esm',
    packages: 'external',
    external: ['$app/*'],
    write: false,
  })
  const used = FEATURES.filter(([sign]) => sign.test(outputFiles[0].text))
  const oldest = [1, 2, 3].map((column) => Math.max(...used.map((feature) => feature[column])))
  const row = page.split('\n').find((line) => line[0] === '|' && line.includes(`\`hpurl${path.slice(1)}\``))
  expect(row?.split('|').slice(2, 5).map(Number)).toEqual(oldest)
})
