// Hostile input, given to the command under a cap on memory. A hang fails by the test's time limit.
import { spawnSync } from 'node:child_process'
import { truncateSync } from 'node:fs'
import { resolve } from 'node:path'
import { constants, deflateRawSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { MAIN, workspace } from '../support/command.js'
import { bookOf } from '../support/documents.js'

const CAP_MB = 256
const { folder, hpurl, path, save } = workspace()
const publicKey = hpurl(['keygen', '--out', 'k']).out.trim()

function capped(args) {
  const node = [`--max-old-space-size=${CAP_MB / 2}`, '--require', resolve('bench/peak-memory.cjs'), MAIN]
  const options = {
    cwd: folder,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    timeout: 100_000,
  }
  const { status, output } = spawnSync(process.execPath, [...node, ...args], options)
  // V8's flag does not count buffers, so the peak is checked too.
  expect(output[3] / 1024).toBeLessThan(CAP_MB)
  return { status, said: output[1] + output[2] }
}

/** A file that takes no room on disk past its beginning. */
function huge(name, beginning, size = 2 ** 30) {
  save(name, beginning)
  truncateSync(path(name), size)
  return name
}

const saved = (name, content) => {
  save(name, content)
  return name
}
const mebibyte = deflateRawSync(Buffer.alloc(2 ** 20, ' '), { finishFlush: constants.Z_FULL_FLUSH })
const bomb = `z${Buffer.concat(Array(2048).fill(mebibyte)).toString('base64url')}`
const laughs = Array.from({ length: 12 }, (_, n) => `<!ENTITY e${n + 1} "${`&e${n};`.repeat(10)}">`).join('')
const wide = saved('wide.xml', `<r>${'<a>text</a>'.repeat(2000)}</r>`)

test.each(
  Object.entries({
    'a value that would unpack to 2 GiB': () => ['unpack', '--input', saved('bomb', bomb)],
    'a line of 1 GiB': () => ['verify', '--key', publicKey, '--input', huge('line', 'https://a.example/')],
    'a sealed value past 2 MiB': () => [
      'unseal',
      '--key',
      publicKey,
      '--input',
      saved('sealed', 's'.repeat(3e6)),
    ],
    'HTML of 1 GiB': () => ['select', `${huge('big.html', '<p>')}#a`],
    'a PDF of 1 GiB': () => ['cite', huge('big.pdf', '%PDF-'), 'a'],
    'an EPUB that unzips past its limit': () => [
      'select',
      '--max-bytes',
      '1000000',
      `${saved('a.epub', bookOf([' '.repeat(2e7)]))}#epubcfi(/6)`,
    ],
    'a billion laughs': () => [
      'select',
      `${saved('laughs.xml', `<!DOCTYPE r [<!ENTITY e0 "ha">${laughs}]><r>&e12;</r>`)}#a`,
    ],
    'deep XML': () => ['select', `${saved('deep.xml', '<a xmlns:n="u">'.repeat(2e5))}#a`],
    'deep HTML': () => ['select', `${saved('deep.html', '<div>'.repeat(2e5))}#a`],
    'an XPath that nests scans': () => ['select', `${wide}#xpointer(//*[//*[//*[//*]]])`],
    'an XPath that chains axes': () => [
      'select',
      `${wide}#xpointer(//a/following::*/preceding::*/following::*)`,
    ],
    'an XPath that compares sets': () => ['select', `${wide}#xpointer(//a[//a!=//a])`],
    'an XPath of deep parentheses': () => ['select', `${wide}#xpath:${'('.repeat(9000)}1${')'.repeat(9000)}`],
    'too many CFI steps': () => ['select', `${saved('b.epub', bookOf(['x']))}#epubcfi(${'/2'.repeat(1001)})`],
    'too many directives': () => ['select', `${wide}#:~:${'text=a&'.repeat(101)}`],
    'too long a pattern': () => ['select', `${wide}#match=${'a*'.repeat(501)}`],
  }),
)('%s is refused', (_, args) => expect(capped(args()).said).toContain('TOO_LARGE'))

test('a pattern that would make a backtracking engine hang finds nothing', () => {
  expect(capped(['select', `${saved('a.txt', 'a'.repeat(5000))}#match=\\(a*\\)*\\(a*\\)*b`])).toMatchObject({
    status: 1,
    said: expect.stringContaining('matches nothing'),
  })
})

test.each([
  ['row=2', 'c,d\n'],
  ['L3', 'a,b\n'],
])('#%s comes from a 1 GiB file', (fragment, said) => {
  expect(capped(['select', `${huge('big.csv', 'a,b\nc,d\n'.repeat(1000))}#${fragment}`])).toEqual({
    status: 0,
    said,
  })
})
