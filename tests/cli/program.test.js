import { expect, test } from 'vitest'
import { LINK, ok, workspaceWithKeys } from '../support/command.js'

const { hpurl, privateKey, signed } = await workspaceWithKeys()

test('help shows quoted examples, and there is a version', () => {
  expect(hpurl(['--help'])).toMatchObject({
    status: 0,
    out: expect.stringContaining("hpurl parse 'https://"),
  })
  expect(hpurl(['sign', '--help']).out).toContain('Examples:')
  for (const args of [['--version'], ['verify', '-V']]) expect(hpurl(args).out).toMatch(/^\d+\.\d+\.\d+\n$/)
})

test.each([
  [[]],
  [['nope']],
  [['parse', '--nope']],
  [['parse', '--input', 'missing']],
  [['parse', '--input', '.']],
  [['set', '#', 'a']],
  [['sign', LINK]],
  [['sign', '--key', 'k.pub', LINK]],
  [['sign', '--key', 'k', '--expires', 'soon', LINK]],
  [['sign', '--key', 'k', '--scope', 'host', LINK]],
  [['sign', '--key', 'k', '--jobs', '0']],
  [['verify', '--key', 'k', signed]],
  [['verify', '--key', privateKey, signed]],
  [['verify', '--key', 'k.pub', '']],
  [['keygen', '--out', 'no/such/k']],
  [['pack', '{bad']],
  [['pack', '[12345678901234567891]']],
  [['seal', '--key', 'k.pub', '1']],
  [['select', 'missing.csv#row=1']],
])('a wrong call exits with 2 and a plain message (%#)', (args) => {
  const { status, out, err } = hpurl(args)
  expect([status, out]).toEqual([2, ''])
  expect(err).toMatch(/\w/)
  expect(err).not.toMatch(/\n\s+at |MC4CAQ/)
})

test.each(['-V', '--version', '--help'])('%s is no flag as a value, or after --', (text) => {
  expect(hpurl(['set', '#', '--prefix', text])).toEqual(ok(`#${text}\n`))
  expect(hpurl(['verify', '--key', 'k.pub', '--', text]).status).toBe(1)
})
