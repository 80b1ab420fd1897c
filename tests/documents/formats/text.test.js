import { crc32 } from 'node:zlib'
import { follow, select } from 'hpurl/documents'
import { expect, test } from 'vitest'
import { hasStatuses, selects } from '../../support/following.js'

selects('a.txt', 'The quick brown\nfox jumped: a cat, a Cat, a cat;\r\nStraße café 😀 東京都に行く', [
  [':~:text=QUICK,fox', 'quick brown\nfox'],
  [':~:text=brown%20fox&text=nope&text=strasse%20CAFE', 'brown\nfox', 'Straße café'],
  [':~:text=jum'],
  [':~:text=a-b'],
  [':~:text=jum,-ped', 'jum'],
  [':~:text=東京', '東京'],
  ['!s2!cat', 'Cat'],
  ['!s-1!a%20cat', 'a cat'],
  ['!s4!cat'],
  [':words:jumped-(a-cat-a)-cat', 'a cat, a'],
  ['L2', 'fox jumped: a cat, a Cat, a cat;\r\n'],
  ['L1C5-L2C4', 'quick brown\nfox'],
  ['L3C8-L3C99', 'café 😀 東京都に行く'],
  ['L4'],
  ['line=2,1'],
  ['char=0,3;length=1,ISO-8859-1', 'The'],
  ['match=[cC]at\\;', 'cat;'],
  ['match=^S[[:alpha:]]*', 'Stra'],
  ['match=\\(a%20.at,%20\\)\\{2\\}', 'a cat, a Cat, '],
  ['match=\\;$', ';'],
  ['match=cat|fox'],
  ['match=\\(a\\)\\1'],
  ['line=,1;match=o[wx]', 'The quick brown\n', 'ox'],
])

test('a LiveURL says whether its checksum agreed', async () => {
  const text = 'Fragments and Fragmenta'
  expect(await select(`a.txt#5Fragm9+${crc32('Fragmenta').toString(16)}`, text)).toMatchObject([
    { text: 'Fragmenta', start: 14, checksumAgrees: true },
  ])
  expect(await select('a.txt#115Fragm8+-52f89c4c', text)).toMatchObject([
    { text: 'Fragment', checksumAgrees: false },
  ])
})

test('an ignored fragment says which rule it broke', async () => {
  expect((await follow('a.txt#line=5,2', 'x')).reason).toContain('start not above the end')
})

hasStatuses('txt', 'one\ntwo\n', {
  found: ['', 'L1-L2', 'line=0,2', 'line=1,', 'char=0,8', 'L1C1-L1C4', ':~:text=one&text=two'],
  fallback: ['L1-L999', 'line=0,3', 'char=0,9', 'L1C1-L1C9', ':~:text=one&text=gone', 'L1:~:text=gone'],
  missing: ['L3', ':~:text=gone', 'intro', 'match=x', 'char=0,3;length=1'],
  malformed: ['L0', 'line=2,1', ':~:text=a-b'],
  unchecked: ['?a=1'],
})
