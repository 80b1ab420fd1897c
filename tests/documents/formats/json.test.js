import fc from 'fast-check'
import { cite, select } from 'hpurl/documents'
import { expect, test } from 'vitest'
import { anchorsOf, hasStatuses, linksOf, selects } from '../../support/following.js'
import { codeOf } from '../../support/platform.js'

selects('a.json', '{"a":[1,{"b":"x\\n"}], "big":12345678901234567890, "d":{"old":1}, "d":{}, "":null}', [
  ['/a/1/b', 'x\n'],
  ['/a/1', '{"b":"x\\n"}'],
  ['/big', '12345678901234567890'],
  ['/', 'null'],
  [':~:text=big', 'big'],
  [':~:text=a-b'],
  ...['/d/old', '/a/01', '/a/-', '/a/length', '/constructor', 'a', '/~2'].map((fragment) => [fragment]),
])

const schema = `{"$defs": {
  "a": {"$anchor": "bird"}, "b": {"$dynamicAnchor": "node"},
  "c": {"$id": "#old"}, "why?": 1, "$ref": {"$ref": "other.json#/x"}},
"$ref": "#bird", "discriminator": {"mapping": {"a": "#/$defs/a", "b": "Name"}}}`

selects('schema.json', schema, [
  ['bird', '{"$anchor": "bird"}'],
  ['node', '{"$dynamicAnchor": "node"}'],
  ['old', '{"$id": "#old"}'],
  ['/$defs/why?', '1'],
  ['/$ref?a=1', '#bird'],
])

hasStatuses('json', schema, {
  found: ['', 'bird', 'L2'],
  missing: ['wren', '/x'],
  malformed: ['/~2', '$defs/a'],
})
hasStatuses('json', '{"a":1}', { malformed: ['a'] })

test('anchors and links', async () => {
  expect(await anchorsOf('json', schema)).toEqual(['2 bird', '2 node', '3 old'])
  expect(await linksOf('json', schema)).toEqual([
    ['other.json#/x', 'oth'],
    ['#bird', '#bi'],
    ['#/$defs/a', '#/$'],
  ])
})

test.each([
  ['"name": "owl",', '/0/name'],
  ['"name" : "wren", "n": 2', '/1'],
  ['{"name":"owl","n":1}', '/0'],
])('%s is cited as %s', async (quote, fragment) =>
  expect(await cite('[{"name":"owl","n":1},\n{"name":"wren","n":2}]', quote)).toBe(fragment),
)

test('an error names its place', () =>
  expect(select('a.json#/a', '{\n"a": 1,\n}')).rejects.toThrow('line 3, column 1: expected a key'))

test('it accepts and refuses what JSON.parse does', async () => {
  const edit = fc.tuple(fc.nat(), fc.nat(2), fc.constantFrom('', ...'[]{}",:\\ \n\t0-.eu\0\u00a0'))
  const property = fc.asyncProperty(fc.json(), edit, async (json, [place, removed, added]) => {
    const at = place % json.length
    const text = json.slice(0, at) + added + json.slice(at + removed)
    const isValid =
      (await Promise.resolve(text)
        .then(JSON.parse)
        .catch(() => undefined)) !== undefined
    expect(await codeOf(select('a.json#/x', text))).toBe(isValid ? 'ok' : 'BAD_DOCUMENT')
  })
  await fc.assert(property, { numRuns: 2000 })
})
