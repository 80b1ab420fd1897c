import { spawnSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { createProgram } from '../dist/cli/program.js'

const read = (path) => readFileSync(path, 'utf8')
const manifest = JSON.parse(read('package.json'))
const sources = readdirSync('src', { recursive: true })
  .filter((name) => name.endsWith('.ts'))
  .map((name) => join('src', name))
const entryPoints = Object.entries(manifest.exports).filter(([, entry]) => entry.types)

/** The folders and packages that each folder may import. */
const MAY_IMPORT = {
  core: '',
  bytes: '',
  sign: 'core bytes #ed25519',
  seal: 'core bytes',
  schema: 'core',
  pack: 'core bytes schema fflate',
  store: 'core schema',
  react: 'store schema react',
  vue: 'store schema vue',
  frames: 'core schema',
  fragments: 'core',
  locate: 'core fragments',
  page: 'core fragments locate',
  documents: 'core fragments locate #csv-parse parse5 @xmldom xpath fflate unpdf re2js @noble',
  cli: 'core sign seal pack fragments documents commander node:',
}

test('imports go one way', () => {
  const strays = sources.flatMap((file) => {
    const folder = file.split('/')[1]
    const allowed = [
      folder,
      ...MAY_IMPORT[folder].split(' '),
      ...(file.endsWith('ed25519-node.ts') ? ['node:'] : []),
    ]
    const paths = [...read(file).matchAll(/(?:^(?:import|export|\}).* from |\bimport\()'(.+?)'/gm)].map(
      (found) => found[1],
    )
    const ownerOf = (path) =>
      path[0] === '.' ? join(dirname(file), path).split('/')[1] : /^node:|^[^/]+/.exec(path)[0]
    return paths.filter((path) => !allowed.includes(ownerOf(path))).map((path) => `${file}: ${path}`)
  })
  expect(strays).toEqual([])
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

test('the exports and flags are those that were released', () => {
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
      createProgram().commands.map((command) => [command.name(), flagsOf(command)]),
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
  const codes = read('src/core/error.ts').match(/(?<=\| ')\w+/g)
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
