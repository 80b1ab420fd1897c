import {
  chmodSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { workspace } from '../../support/command.js'

const { hpurl, save, path } = workspace()
save('a.md', '# A\n\n[b](#b)\n')
const REPORT = { status: 1, out: expect.stringContaining('a.md has no #b'), err: '' }

function temporaryFolder() {
  const TMPDIR = mkdtempSync(path('tmp-'))
  const cache = join(TMPDIR, `hpurl-compile-cache-${process.getuid()}`)
  return {
    cache,
    files: () => readdirSync(cache).map((name) => join(cache, name)),
    check: (env) => hpurl(['check', 'a.md'], { env: { TMPDIR, NODE_DISABLE_COMPILE_CACHE: '', ...env } }),
  }
}

test('the first check saves its compiled code, and the second takes it as it is', () => {
  const { check, files } = temporaryFolder()
  const times = () => files().map((file) => statSync(file).mtimeMs)
  expect(check()).toEqual(REPORT)
  const saved = times()
  expect(saved.length).toBeGreaterThan(0)
  expect(check()).toEqual(REPORT)
  expect(times()).toEqual(saved)
})

test.each([
  ['empty', () => Buffer.alloc(0)],
  ['cut short', (bytes) => bytes.subarray(0, bytes.length / 2)],
  ['overwritten in the middle', (bytes) => bytes.fill(0xff, 100)],
])('a file that is %s is written anew', (_, damage) => {
  const { check, files } = temporaryFolder()
  check()
  for (const file of files()) writeFileSync(file, damage(readFileSync(file)))
  const damaged = files().map((file) => readFileSync(file))
  expect(check()).toEqual(REPORT)
  expect(files().filter((file, at) => readFileSync(file).equals(damaged[at]))).toEqual([])
})

test('a folder that others can write to is not used, nor a symbolic link', () => {
  const [open, linked] = [temporaryFolder(), temporaryFolder()]
  mkdirSync(open.cache)
  chmodSync(open.cache, 0o777)
  symlinkSync(mkdtempSync(path('other-')), linked.cache)
  for (const { check, files } of [open, linked]) {
    expect(check()).toEqual(REPORT)
    expect(files()).toEqual([])
  }
})

test('NODE_DISABLE_COMPILE_CACHE turns it off, and a check needs no temporary folder', () => {
  const { check, files } = temporaryFolder()
  expect(check({ NODE_DISABLE_COMPILE_CACHE: '1' })).toEqual(REPORT)
  expect(files).toThrow('ENOENT')
  expect(check({ TMPDIR: path('a.md/tmp') })).toEqual(REPORT)
})
