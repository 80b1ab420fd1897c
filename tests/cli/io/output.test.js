import { expect, test } from 'vitest'
import { diskOf, LINK, refused, workspaceWithKeys } from '../../support/command.js'

const { hpurl, save, signed } = await workspaceWithKeys()

test('control characters from a link never come out raw', async () => {
  const link = 'https://a.example/#\x1b[2J\x9b?a=%1B]0;x%07%C2%9B\u202e&\x1b'
  const calls = [
    ['parse', link],
    ['get', link, 'a'],
    ['get', link, '\x1b['],
    ['set', link, 'b=1'],
    ['explain', link],
    ['explain', '--json', link],
    ['verify', '--key', 'k.pub', `\x1b${signed}`],
    ['verify', '--json', '--key', 'k.pub', link],
    ['select', '--type', 'json', '#/%1B'],
    ['select', '#track=%1B'],
    [`--\x1b`],
  ]
  for (const args of calls) {
    const { out, err } = hpurl(args, { input: args.includes('json') ? '{}' : '' })
    expect(out + err).toMatch(/^[^\0-\x09\x0b-\x1f\x7f-\x9f\u202e]+$/)
  }
  expect(hpurl(['get', '--raw', '#?a=%1B', 'a']).out).toBe('\x1b\n')
})

const long = `${LINK}&b=${'x'.repeat(9000)}`
save('long.txt', long)

test.each([
  ['parse', long],
  ['get', long, 'b'],
  ['sign', '--key', 'k', long],
  ['verify', '--key', 'k.pub', '--json', long],
  ['select', 'long.txt#L1'],
  ['sign', '--help'],
])('%s says so when the disk fills during its last write', (...args) => {
  expect(hpurl(args, { shell: `${diskOf(1)} "$@" > cut` })).toEqual(refused('Cannot write the output'))
})
