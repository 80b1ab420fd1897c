import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, chownSync, readdirSync, readFileSync, readlinkSync, statSync, symlinkSync } from 'node:fs'
import { expect, test } from 'vitest'
import { replaceFile } from '../../../dist/check/workspace/replace-file.js'
import { diskOf } from '../../support/command.js'
import { enter } from '../../support/sites.js'

const MODULE = new URL('../../../dist/check/workspace/replace-file.js', import.meta.url).href
const script = (code) => ['--input-type=module', '-e', `import { replaceFile } from '${MODULE}'; ${code}`]
const read = (path) => readFileSync(path, 'utf8')
const failed = (words) => ({ code: 'WRITE_FAILED', message: expect.stringContaining(words) })

test('a file keeps its owner and mode', async () => {
  enter({ a: 'old' })
  // Only root can make another user's file.
  if (process.getuid() === 0) chownSync('a', 1234, 5678)
  chmodSync('a', 0o664)
  const { uid, gid, mode } = statSync('a')
  await replaceFile('a', 'new')
  expect(statSync('a')).toMatchObject({ uid, gid, mode })
  expect([read('a'), readdirSync('.')]).toEqual(['new', ['a']])
})

test('a read-only file is refused, for root too', async () => {
  enter({ a: 'old' })
  chmodSync('a', 0o444)
  await expect(replaceFile('a', 'new')).rejects.toMatchObject(failed('a: it is read-only'))
  expect(read('a')).toBe('old')
})

test('the longest name works, and a longer one is named as the cause', async () => {
  const name = 'n'.repeat(255)
  enter({ [name]: 'old' })
  await replaceFile(name, 'new')
  expect(read(name)).toBe('new')
  await expect(replaceFile(`${name}n`, '')).rejects.toMatchObject(failed('the name is too long'))
})

test('a symbolic link stays one, whether its file is there or not', async () => {
  enter({ 'sub/a': 'old' })
  symlinkSync('sub/a', 'there')
  symlinkSync('sub/b', 'dangling')
  symlinkSync('circle', 'circle')
  await Promise.all([replaceFile('there', 'one'), replaceFile('dangling', 'two')])
  expect([read('sub/a'), read('sub/b'), readlinkSync('there')]).toEqual(['one', 'two', 'sub/a'])
  await expect(replaceFile('circle', '')).rejects.toMatchObject(failed('in a circle'))
})

test('a stream is written whole or not at all', async () => {
  enter({ a: 'old' })
  async function* parts(failure) {
    yield Buffer.from('one ')
    if (failure) throw failure
    yield Buffer.from('two')
  }
  await expect(replaceFile('a', parts(new Error('cut')))).rejects.toMatchObject(failed('cut'))
  expect([read('a'), readdirSync('.')]).toEqual(['old', ['a']])
  await replaceFile('a', parts())
  expect(read('a')).toBe('one two')
})

test('a full disk leaves the old file and nothing else', () => {
  enter({ a: 'old' })
  const args = script(`await replaceFile('a', Buffer.alloc(9999))`)
  const { stderr } = spawnSync('sh', ['-c', `${diskOf(1)} "$@"`, 'sh', process.execPath, ...args])
  expect(stderr.toString()).toContain('Cannot write a: the file is over the limit on its size')
  expect([read('a'), readdirSync('.')]).toEqual(['old', ['a']])
})

test.each(['SIGINT', 'SIGTERM'])('%s ends the process, and leaves no draft', async (signal) => {
  enter({ a: 'old' })
  const child = spawn(
    process.execPath,
    script(`async function* waiting() { console.log('writing'); yield* process.stdin }
      await replaceFile('a', waiting())`),
  )
  await once(child.stdout, 'data')
  expect(readdirSync('.')).toHaveLength(2)
  child.kill(signal)
  expect(await once(child, 'exit')).toEqual([null, signal])
  expect([read('a'), readdirSync('.')]).toEqual(['old', ['a']])
})
