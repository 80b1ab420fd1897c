import { spawnSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import semver from 'semver'
import { expect, test } from 'vitest'
import { createProgram } from '../dist/cli/program.js'

const read = (path) => readFileSync(path, 'utf8')
const manifest = JSON.parse(read('package.json'))
const sources = readdirSync('src', { recursive: true })
  .filter((name) => name.endsWith('.ts'))
  .map((name) => join('src', name))
const entryPoints = Object.entries(manifest.exports).filter(([, entry]) => entry.types)

/** The folders and packages that each folder may import, besides `base`. */
const MAY_IMPORT = {
  base: '',
  core: '',
  sign: 'core #ed25519',
  seal: 'core',
  schema: 'core',
  pack: 'core schema fflate',
  frames: 'core schema',
  server: 'core sign seal schema #hmac',
  store: 'core schema',
  'bindings/react': 'store schema react',
  'bindings/next': 'store schema bindings/react react next',
  'bindings/react-router': 'store schema bindings/react react react-router',
  'bindings/tanstack-router': 'core store schema bindings/react react @tanstack',
  'bindings/vue': 'core store schema vue',
  'bindings/sveltekit': 'core store schema svelte $app @sveltejs',
  'bindings/angular': 'core store schema @angular',
  'bindings/solid': 'core store schema solid-js @solidjs',
  fragments: 'core',
  locate: 'core fragments approx-string-match diff',
  page: 'core fragments locate',
  documents: `core fragments locate #csv-parse parse5 @xmldom xpath fflate unpdf re2js @noble
    @exodus html-encoding-sniffer markdown-it github-slugger yaml entities`,
  check: `core fragments documents sign node: tinypool ignore entities fastest-levenshtein github-slugger
    yaml smol-toml acorn @sveltejs diff`,
  cli: 'core sign seal pack fragments documents check commander node: tinypool csv-parse @exodus',
}

const folderOf = (file) => /^src\/(bindings\/[^/]+|[^/]+)/.exec(file)[1]

/** What a file imports: lazily and for types too. A source file is given by its path, a package by its name. */
const importsOf = (file) =>
  [...read(file).matchAll(/(?:^(?:import|export|\}).* from |\bimport\()'(.+?)'/gm)].map(([, path]) =>
    path[0] === '.' ? join(dirname(file), path).replace(/\.js$/, '.ts') : path,
  )

test('imports go one way', () => {
  const ownerOf = (path) => (path.startsWith('src/') ? folderOf(path) : /^node:|^[^/]+/.exec(path)[0])
  const strays = sources.flatMap((file) => {
    const allowed = ['base', folderOf(file), ...MAY_IMPORT[folderOf(file)].split(/\s+/)]
    if (file.endsWith('-node.ts')) allowed.push('node:')
    return importsOf(file)
      .filter((path) => !allowed.includes(ownerOf(path)))
      .map((path) => `${file}: ${path}`)
  })
  expect(strays).toEqual([])
})

test('no files import each other in a circle', () => {
  const circles = []
  const finished = new Set()
  const visit = (file, trail) => {
    if (trail.includes(file)) return circles.push([...trail.slice(trail.indexOf(file)), file].join(' > '))
    if (finished.has(file) || !sources.includes(file)) return
    for (const next of importsOf(file)) visit(next, [...trail, file])
    finished.add(file)
  }
  for (const file of sources) visit(file, [])
  expect(circles).toEqual([])
})

/** An entry point's exports, types too, and the file that declares each. */
function exportsOf({ types }) {
  const found = [
    ...read(types).matchAll(/^export (?:type )?\{(.*)\} from '(.*)\.js'|^export declare function (\w+)/gm),
  ]
  return found.flatMap(([, list, from, own]) =>
    (own ? [own] : list.match(/\w+(?=\s*(,|$))/g)).map((name) => [
      name,
      own ? types : join(dirname(types), `${from}.d.ts`),
    ]),
  )
}

test('the exports and flags are those that were released', async () => {
  const flagsOf = (command) => [command.usage(), ...command.options.map(({ flags }) => flags)]
  expect({
    exports: Object.fromEntries(
      entryPoints.map(([path, entry]) => [
        path,
        exportsOf(entry)
          .map(([name]) => name)
          .sort(),
      ]),
    ),
    commands: Object.fromEntries(
      (await createProgram()).commands.map((command) => [command.name(), flagsOf(command)]),
    ),
  }).toEqual(JSON.parse(read('tests/vectors/interface.json')))
})

test('every export has a doc comment with an example', () => {
  const isDocumented = ([name, file]) =>
    new RegExp(`@example(?:(?!\\*/)[^])*\\*/\\nexport (declare )?\\w+ ${name}\\b`).test(read(file))
  expect(
    entryPoints.flatMap(([, entry]) => exportsOf(entry)).filter((found) => !isDocumented(found)),
  ).toEqual([])
})

test('the manual explains every error code', () => {
  const codes = read('src/base/error.ts').match(/(?<=\| ')\w+/g)
  expect(
    read('docs/errors.md')
      .match(/(?<=^\| `)[A-Z_]+/gm)
      .sort(),
  ).toEqual(codes.sort())
})

test("the README's sizes and speeds are those of the performance page", () => {
  const headline = /<!-- figures -->(.*)<!-- end -->/s.exec(read('README.md'))[1].match(/\d[,.]\d+/g)
  expect(headline.filter((figure) => !read('docs/performance.md').includes(figure))).toEqual([])
})

test('types are inferred, and misuse does not compile', () => {
  const { status, stdout } = spawnSync(
    process.execPath,
    ['node_modules/typescript/bin/tsc', '-p', 'tests/types'],
    { encoding: 'utf8' },
  )
  expect([stdout, status]).toEqual(['', 0])
})

test('every dependency runs on every Node that `engines` admits', () => {
  const { packages } = JSON.parse(read('package-lock.json'))
  const unfit = Object.entries(packages)
    .filter(
      ([, { dev, devOptional, optional, engines }]) => !dev && !devOptional && !optional && engines?.node,
    )
    .filter(([, { engines }]) => !semver.subset(manifest.engines.node, engines.node))
  expect(unfit.map(([name]) => name)).toEqual([])
})
