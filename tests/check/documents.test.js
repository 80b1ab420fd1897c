import { PDFDocument } from 'pdf-lib'
import { expect, test } from 'vitest'
import { check } from '../../dist/check/index.js'
import { generateKeyPair, sign } from '../../dist/sign/index.js'
import { anchorsTo, enter, faultsIn, faultsOf } from '../support/sites.js'

test("a fragment is followed by its target's type", async () => {
  const pdf = await PDFDocument.create()
  pdf.addPage()
  const files = {
    'a.pdf': await pdf.save(),
    'a.csv': 'a,b\n1,2\n',
    'a.json': '{"a":[1]}',
    'a.yaml': 'a: 1',
    'a.txt': 'one\ntwo\n',
    'a.mp4': '',
  }
  const good = [
    'a.pdf#page=1',
    'a.csv#cell=2,2',
    'a.json#/a/0',
    'a.yaml#/a',
    'a.txt#line=0,1',
    'a.txt#L2',
    'a.mp4#t=10',
  ]
  const gone = ['a.pdf#page=2', 'a.pdf#nameddest=x', 'a.csv#row=3', 'a.json#/a/1', 'a.yaml#/b', 'a.txt#L3']
  expect(await faultsOf({ ...files, 'index.html': anchorsTo([...good, ...gone, 'a.csv#row=x']) })).toEqual([
    ...gone.map((link) => `MISSING_TARGET ${link}`),
    'MALFORMED_FRAGMENT a.csv#row=x',
  ])
})

test('$ref is a link in JSON and YAML, and other data is not parsed', async () => {
  enter({
    'api.yaml': 'a:\n  $ref: "#/b"\nb:\n  $ref: parts/owl.json#/defs/wing\nc:\n  $ref: "#/d"\n',
    'parts/owl.json':
      '{"defs": {"wing": {"$ref": "gone.json"}, "tail": {"$ref": "https://a.example/x.json"}}}',
    'tsconfig.json': '{ // not JSON',
  })
  expect(await check()).toMatchObject({
    files: 2,
    links: 5,
    problems: [
      { file: 'api.yaml', line: 6, link: '#/d', code: 'MISSING_TARGET' },
      { file: 'parts/owl.json', line: 1, link: 'gone.json', code: 'MISSING_FILE' },
    ],
  })
})

test('a file that cannot be read is one problem, and the run goes on', async () => {
  const links = ['bad.pdf#page=1', 'bad.pdf#page=2', 'bad.json#/a', 'bad.html#a', 'gone.html']
  const files = {
    'index.html': anchorsTo(links),
    'bad.pdf': 'no',
    'bad.json': '{"$ref": ',
    'bad.html': Buffer.alloc(64),
  }
  expect(await faultsOf(files)).toEqual([
    'BAD_DOCUMENT',
    'BAD_DOCUMENT',
    'BAD_DOCUMENT bad.pdf#page=1',
    'MISSING_FILE gone.html',
  ])
})

test('signed links are verified when a key is given', async () => {
  const { privateKey, publicKey } = await generateKeyPair()
  const good = await sign('https://a.example/#?team=7', privateKey)
  const expired = await sign('https://a.example/#?team=7', privateKey, {
    expiresAt: new Date(2020, 0),
  })
  const changed = good.replace('team=7', 'team=8')
  const relative = changed.replace('https://a.example', '')
  enter({ 'index.html': anchorsTo([good, expired, changed, relative, 'https://a.example/#?unsigned=1']) })
  expect(await faultsIn()).toEqual([])
  expect(await faultsIn([], { key: publicKey })).toEqual([`EXPIRED ${expired}`, `BAD_SIGNATURE ${changed}`])
  expect(await faultsIn([], { key: publicKey, site: 'https://a.example' })).toContain(
    `BAD_SIGNATURE ${relative}`,
  )
  await expect(check([], { key: 'no key' })).rejects.toMatchObject({ code: 'INVALID_KEY' })
})

test("beside an $id, a reference without an extension is a schema's name", async () => {
  const schema = { $id: 'https://a.example/owl', allOf: [{ $ref: 'bird' }, { $ref: 'gone.json' }] }
  expect(await faultsOf({ 'owl.json': JSON.stringify(schema) })).toEqual(['MISSING_FILE gone.json'])
})

test("a notebook's Markdown cells hold links and headings", async () => {
  const cells = [
    { cell_type: 'markdown', source: ['# Snowy Owl\n', '[x](#Snowy-Owl) [x](#Hawk) [x](gone.md)'] },
  ]
  expect(await faultsOf({ 'a.ipynb': JSON.stringify({ cells, nbformat: 4 }) })).toEqual([
    'MISSING_TARGET #Hawk',
    'MISSING_FILE gone.md',
  ])
})

test('a template, JSON with comments and a file that is no text are named as not read', async () => {
  enter({
    'chart.yaml': '{{- if .Values.api }}\nschema:\n  $ref: gone.yaml\n{{- end }}\n',
    'wide.json': Buffer.from('\0\0\0{\0\0\0}'),
    'notes.json': '// Chromium has such files.\n{"$ref": "Tab"}',
    'font.svg': 'OTTO\0\r\0\x80\0\x03\0P',
    'broken.json': '{"$ref": "gone.json"',
  })
  const { problems, notices } = await check()
  expect(problems.map(({ file, code }) => [file, code])).toEqual([['broken.json', 'BAD_DOCUMENT']])
  expect(notices).toEqual([
    {
      code: 'NOT_READ',
      message: expect.stringMatching(/no text: 4 files \(chart.yaml, font.svg, notes.json/),
    },
  ])
})
