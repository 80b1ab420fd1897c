import { execFileSync } from 'node:child_process'
import { rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { check } from '../../../dist/check/index.js'
import { anchorsTo, enter, faultsIn, linksTo, REPOSITORY } from '../../support/sites.js'

const BAD = linksTo(['gone.md'])
const git = (...args) =>
  execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@a.example', ...args], { stdio: 'pipe' })
const filesWithProblems = async (...args) => (await check(...args)).problems.map(({ file }) => file)
const noticesOf = async (...args) =>
  (await check(...args)).notices.map(({ code, message }) => `${code} ${message}`)

function commit(files) {
  enter(files)
  git('init')
  git('add', '.')
  git('commit', '-m', 'Start')
}

test('git says which files count: a tracked one does in spite of a pattern', async () => {
  commit({
    '.gitignore': 'out/\n*.gen.md\n',
    'a.md': '',
    'out/kept.md': BAD,
    'out/built.md': BAD,
    'b.gen.md': BAD,
  })
  git('add', '-f', 'out/kept.md')
  writeFileSync('.git/info/exclude', 'mine.md\n')
  for (const name of ['mine.md', 'new.md']) writeFileSync(name, BAD)
  expect(await filesWithProblems()).toEqual(['new.md', 'out/kept.md'])
})

test('a built site that git ignores is checked whole when it is named', async () => {
  commit({
    '.gitignore': 'dist\n',
    'dist/index.html': anchorsTo(['gone.html']),
    'dist/a/b.html': anchorsTo(['/c']),
  })
  expect([await filesWithProblems(), await filesWithProblems(['dist'])]).toEqual([
    [],
    ['dist/a/b.html', 'dist/index.html'],
  ])
})

test('exclude names files, and never links', async () => {
  enter({ 'a.md': linksTo(['old/gone.md', 'old/b.md#gone']), 'old/b.md': BAD, 'old/kept.md': BAD })
  expect(await filesWithProblems([], { exclude: ['old/*', '!old/kept.md'] })).toEqual([
    'a.md',
    'a.md',
    'old/kept.md',
  ])
})

test('a notice counts what each pattern of ignore left out', async () => {
  enter({ 'a.md': linksTo(['latest.md#gone', 'latest.md']), 'latest.md': '', 'drafts/b.md': BAD })
  expect(await noticesOf([], { ignore: ['test', 'drafts/', 'unused'] })).toEqual([
    'IGNORED --ignore test left out 1 dead or unchecked link',
    'IGNORED --ignore drafts/ left out 1 path',
  ])
})

test('test data is left out unless it is named, and a chapter about tests is not test data', async () => {
  const data = ['pkg/testdata/a.md', 'src/__snapshots__/a.md', 'tests/cases/a.md', 'tests/fixtures/README.md']
  const prose = ['docs/fixtures/a.md', 'docs/test/a.md', 'tests/README.md']
  enter({ ...REPOSITORY, ...Object.fromEntries([...data, ...prose].map((name) => [name, BAD])) })
  expect(await filesWithProblems()).toEqual(prose)
  expect(await noticesOf()).toEqual([expect.stringMatching(/^TEST_DATA .* 4 files in pkg\/testdata, /)])
  expect(await filesWithProblems(['pkg/testdata', 'tests/cases/a.md'])).toEqual([
    'pkg/testdata/a.md',
    'tests/cases/a.md',
  ])
})

test('a built site has no test data', async () => {
  enter({ 'index.html': '', 'test/fn.a.html': anchorsTo(['gone.html']) })
  expect(await filesWithProblems()).toEqual(['test/fn.a.html'])
})

test('pages of a type that is not read are named', async () => {
  enter({ 'README.md': '', 'a.rst': '', 'b.rst': '', 'c.adoc': '', 'd.png': '' })
  expect(await noticesOf()).toEqual([
    expect.stringContaining('NOT_READ Not read: 2 .rst files, 1 .adoc file (a.rst, b.rst, c.adoc)'),
  ])
})

test("a hook's paths may name a picture and a deleted file, whose links are found anywhere", async () => {
  commit({
    'a.md': '',
    'b.md': linksTo(['old/c.md#x', 'old', 'other.md']),
    'old/c.md': '',
    'old/README.md': '',
    'd.png': '',
  })
  rmSync('old', { recursive: true })
  git('add', '-A')
  expect(await faultsIn(['a.md', 'd.png', 'old/c.md'])).toEqual(['MISSING_FILE old/c.md#x'])
  expect(await faultsIn(['old/README.md'])).toEqual(['MISSING_FILE old'])
  expect(await noticesOf(['d.png'])).toEqual([expect.stringMatching(/^SKIPPED .*d.png$/)])
  await expect(check(['a.md', 'never.md'])).rejects.toThrow('There is no never.md to check')
})

test('a pipe, a dangling link and a name that is not UTF-8 are each told as what they are', async () => {
  enter({ 'a.md': linksTo(['pipe.md', 'dangling.md', 'café.md']) })
  execFileSync('mkfifo', ['pipe.md'])
  symlinkSync('none', 'dangling.md')
  const latin1 = Buffer.from('café.md', 'latin1')
  writeFileSync(latin1, BAD)
  const { problems, notices } = await check()
  rmSync(latin1)
  expect(problems.map(({ message }) => message)).toEqual([
    'pipe.md is a pipe, a socket or a device, and no regular file',
    'dangling.md is a symbolic link that leads to no file',
    'café.md is missed, since the name on the disk is not UTF-8',
    'gone.md does not exist',
  ])
  expect(notices).toMatchObject([{ code: 'ODD_NAME' }])
})

test.each([
  [{ routes: { docs: '.' } }, /must start with \//],
  [{ routes: { '/docs/': 'gone' } }, /There is no gone to serve \/docs\/ from/],
  [{ routes: ['docs'] }, /routes must be like/],
  [{ exclude: [/a/] }, /pattern to exclude/],
])('a wrong setting is refused: %j', async (options, message) => {
  enter({ 'a.md': '' })
  await expect(check([], options)).rejects.toThrow(message)
})
