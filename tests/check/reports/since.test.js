import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync, utimesSync } from 'node:fs'
import { expect, onTestFinished, test, vi } from 'vitest'
import { move } from '../../../dist/check/edits/move/move.js'
import { check } from '../../../dist/check/index.js'
import { commit, enterRepository, git, prose, snapshot } from '../../support/repository.js'
import { enter, writeFiles } from '../../support/sites.js'

const newSince = async (since, paths = []) =>
  (await check(paths, { since })).problems.map(({ file, line, link }) => `${file}:${line} ${link}`)
const refusal = (words) => ({ code: 'INVALID_OPTION', message: expect.stringContaining(words) })

test('a reworded heading is reported in the untouched files that point at it', async () => {
  const pages = Object.fromEntries([1, 2, 3].map((n) => [`p${n}.md`, '[x](a.md#old) [y](gone.md)']))
  enterRepository({ 'a.md': '# Old', ...pages })
  expect(await check([], { since: 'HEAD' })).toMatchObject({ problems: [], known: 3 })
  writeFiles('.', { 'a.md': '# New' })
  const broken = ['p1.md:1 a.md#old', 'p2.md:1 a.md#old', 'p3.md:1 a.md#old']
  expect(await newSince('HEAD')).toEqual(broken)
  commit()
  expect([await newSince('HEAD'), await newSince('HEAD~1')]).toEqual([[], broken])
})

test('one more use of an old bad link is new, and is the one that is named', async () => {
  enterRepository({ 'a.md': 'Old [x](gone.md)\n' })
  writeFiles('.', { 'a.md': 'New [x](gone.md)\n\nOld [x](gone.md)\n', 'b.md': '[y](gone.md)' })
  expect(await newSince('HEAD')).toEqual(['a.md:1 gone.md', 'b.md:1 gone.md'])
})

test('a line that moves to another file keeps its old fault', async () => {
  enterRepository({ 'a.md': `${prose('a')}See [x](gone.md)\n`, 'b.md': '' })
  writeFiles('.', { 'a.md': prose('a'), 'b.md': 'See [x](gone.md)\n' })
  expect(await newSince('HEAD')).toEqual([])
})

test('a rename that git was not told of keeps its old faults, and neither the index nor any file is touched', async () => {
  enterRepository({ 'a.md': `${prose('a')}[x](gone.md)\n[y](b.md)`, 'b.md': '', 'c.md': '' })
  mkdirSync('sub')
  renameSync('a.md', 'sub/z.md')
  writeFiles('.', { 'sub/z.md': `${prose('a')}Reworded [x](gone.md)\n[y](b.md)` })
  utimesSync('c.md', 1, 1)
  const state = () => [snapshot(), readFileSync('.git/index'), readdirSync('.git', { recursive: true })]
  const before = state()
  expect(await newSince('HEAD')).toEqual(['sub/z.md:14 b.md'])
  expect(await newSince('HEAD', ['sub'])).toEqual(['sub/z.md:14 b.md'])
  expect(state()).toEqual(before)
})

test('an old dead fragment stays old when move respells its path', async () => {
  enterRepository({ 'a.md': '[x](b.md#gone)', 'b.md': prose('b') })
  await move('b.md', 'sub/c.md')
  expect(await check([], { since: 'HEAD' })).toMatchObject({ problems: [], known: 1 })
})

test('the old tree has its own configuration, folders and symbolic links', async () => {
  enterRepository({
    'docs/a.md': '# Café\n[x](#café)',
    'b.md': '[x](pictures) [y](link.md#café)',
    'pictures/a.png': 'a',
  })
  symlinkSync('docs/a.md', 'link.md')
  commit()
  writeFiles('.', { 'mkdocs.yml': 'site_name: a' })
  rmSync('pictures', { recursive: true })
  rmSync('link.md')
  expect(await newSince('HEAD')).toEqual(['b.md:1 pictures', 'b.md:1 link.md#café', 'docs/a.md:2 #café'])
})

test('main... compares with the commit at which the branch began', async () => {
  enterRepository({ 'a.md': '[x](b.md)' })
  git('branch', 'topic')
  commit({ 'b.md': '' })
  git('checkout', '--quiet', 'topic')
  expect([await newSince('main'), await newSince('main...')]).toEqual([['a.md:1 b.md'], []])
})

test('before the first commit every problem is new', async () => {
  enter({ 'a.md': '[x](b.md)' })
  git('init', '--quiet')
  expect(await newSince('HEAD')).toEqual(['a.md:1 b.md'])
})

test('an unknown commit, a shallow clone and no git each get their way out', async () => {
  const folder = enterRepository({ 'a.md': '' })
  commit()
  await expect(newSince('nowhere')).rejects.toMatchObject(refusal('git fetch'))
  await expect(newSince('--all')).rejects.toMatchObject(refusal('knows no commit'))
  git('clone', '--quiet', '--depth=1', `file://${folder}`, 'shallow')
  await expect(newSince('HEAD~1', ['shallow'])).rejects.toMatchObject(refusal('fetch-depth: 0'))
  onTestFinished(() => vi.unstubAllEnvs())
  vi.stubEnv('PATH', folder)
  await expect(newSince('HEAD')).rejects.toMatchObject(refusal('no git on the PATH'))
  rmSync('.git', { recursive: true })
  await expect(newSince('HEAD')).rejects.toMatchObject(refusal('--baseline'))
})
