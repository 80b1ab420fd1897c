import { existsSync, readFileSync, statSync } from 'node:fs'
import { expect, test } from 'vitest'
import { diskOf, workspace } from '../../support/command.js'

const { hpurl, path, save } = workspace()
const publicKey = hpurl(['keygen', '--out', 'k']).out.trim()
const privateKey = readFileSync(path('k'), 'utf8')

test('keygen protects its key and never overwrites', () => {
  expect([statSync(path('k')).mode & 0o777, readFileSync(path('k.pub'), 'utf8')]).toEqual([
    0o600,
    `${publicKey}\n`,
  ])
  save('half.pub', 'mine')
  expect([hpurl(['keygen', '--out', 'k']).status, hpurl(['keygen', '--out', 'half']).status]).toEqual([2, 2])
  expect([
    readFileSync(path('k'), 'utf8'),
    readFileSync(path('half.pub'), 'utf8'),
    existsSync(path('half')),
  ]).toEqual([privateKey, 'mine', false])
})

test.each([[[]], [['--seal']]])('keygen %j leaves no file on a full disk, so a retry works', (flags) => {
  const out = `full${flags.length}`
  const { status, err } = hpurl(['keygen', ...flags, '--out', out], { shell: `${diskOf(0)} "$@"` })
  expect([status, err, existsSync(path(out))]).toEqual([2, expect.stringContaining('Cannot write'), false])
  expect(hpurl(['keygen', ...flags, '--out', out]).status).toBe(0)
})
