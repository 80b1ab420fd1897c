import { chmodSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { sign, verify } from 'hpurl/sign'
import Papa from 'papaparse'
import { describe, expect, test } from 'vitest'
import { diskOf, LINK, ok, refused, SAVED_AS, workspaceWithKeys } from '../../support/command.js'

const { folder, hpurl, path, save, privateKey, publicKey, signed } = await workspaceWithKeys()

const TEMPLATE = 'https://a.example/join#?id={id}&name={name}'
const linkOf = (id, name) => sign(`https://a.example/join#?${new URLSearchParams({ id, name })}`, privateKey)
const [ann, zoe] = [await linkOf('007', 'Ann'), await linkOf('8', 'Zoé €')]
const merge = (input, flags = ['--template', TEMPLATE], options = {}) =>
  hpurl(['sign', '--key', 'k', '--csv', '-', ...flags], { input, ...options })
const check = (input, ...flags) => hpurl(['verify', '--key', 'k.pub', '--csv', '-', ...flags], { input })

describe('the output is the input with one more column', () => {
  test.each(Object.entries(SAVED_AS))('saved as %s', (savedAs, encode) => {
    save('people.csv', encode('id,name,note\n007,Ann,"two\nlines"\n\n8,"Zoé €",\n'))
    const flags = ['--csv', 'people.csv', '--template', TEMPLATE, '--out', 'mail.csv']
    const err = savedAs === 'Windows-1252' ? expect.stringMatching(/^hpurl: line 5: .*windows-1252.*\n$/) : ''
    expect(hpurl(['sign', '--key', 'k', ...flags])).toEqual({ ...ok(''), err })
    const expected = encode(`id,name,note,link\n007,Ann,"two\nlines",${ann}\n\n8,"Zoé €",,${zoe}\n`)
    expect(readFileSync(path('mail.csv'))).toEqual(expected)
    expect(check(expected).status).toBe(0)
  })

  test.each([
    ['semicolons', 'id;name;a,b,c,d\n007;Ann;1,5', `id;name;a,b,c,d;link\n007;Ann;1,5;${ann}`],
    ['tabs', 'id\tname\n007\tAnn\n', `id\tname\tlink\n007\tAnn\t${ann}\n`],
    ['every cell quoted', '"id"|"name"\n"007"|"Ann"\n', `"id"|"name"|"link"\n"007"|"Ann"|"${ann}"\n`],
    ['empty rows', '\nid,name\n,\n \n007,Ann\n\n', `\nid,name,link\n,,\n \n007,Ann,${ann}\n\n`],
    [
      'a title',
      'Guests, by id, name\n;\nid;name\n007;Ann\n',
      `Guests, by id, name\n;;\nid;name;link\n007;Ann;${ann}\n`,
    ],
    ['a sep= line', '\ufeffsep=:\r\nid:name\r\n007:Ann', `\ufeffsep=:\r\nid:name:link\r\n007:Ann:"${ann}"`],
    ['names in another case', ' NAME ,Id\nAnn,007\n', ` NAME ,Id,link\nAnn,007,${ann}\n`],
    [
      'mixed line ends',
      'id,name,h\r\n007,Ann,5" \r8,Zoé €,\n',
      `id,name,h,link\r\n007,Ann,5" ,${ann}\r8,Zoé €,,${zoe}\n`,
    ],
    [
      'a space after each comma',
      'id, name, n\n007, "Ann", 1\n',
      `id, name, n, link\n007, "Ann", 1, ${ann}\n`,
    ],
    ['no rows', 'id,name\n', 'id,name,link\n'],
  ])('with %s', (_, input, output) => expect(merge(input)).toEqual(ok(output)))

  test('a short row is filled up, with a warning', () => {
    expect(merge('id,name,note\n007,Ann\n')).toEqual({
      status: 0,
      out: `id,name,note,link\n007,Ann,,${ann}\n`,
      err: expect.stringContaining('line 2'),
    })
  })

  test("a column of links is signed, and the new name is in the table's encoding", () => {
    const encode = SAVED_AS['Windows-1252']
    save('links.csv', encode(`Für;URL\nAnn; ${LINK}\n`))
    hpurl([
      'sign',
      '--key',
      'k',
      '--csv',
      'links.csv',
      '--from',
      'url',
      '--column',
      'Länk',
      '--out',
      'links.csv',
    ])
    expect(readFileSync(path('links.csv'))).toEqual(encode(`Für;URL;Länk\nAnn; ${LINK};${signed}\n`))
  })

  test('a long table keeps its order on several threads, and may show its encoding late', async () => {
    const rows = Array.from({ length: 4000 }, (_, n) => `${n},Ann,"${'x'.repeat(70)}\r\n"`)
    const input = SAVED_AS['Windows-1252'](`id,name,note\r\n${rows.join('\r\n')}\r\n8,Zoé €,`)
    const { out } = merge(input, ['--template', TEMPLATE, '--jobs', '3'])
    expect(out.replace(/,(link|https:\S+)/g, '')).toBe(`${input}`)
    expect(out.match(/(?<=id=)\d+/g).map(Number)).toEqual([...rows.keys(), 8])
    expect(out.endsWith(zoe)).toBe(true)
  })
})

test('a cell stays text, wherever it stands in the link', async () => {
  const cells = [
    'a&admin=1',
    '#?x',
    '@b.example/..',
    '=1+1',
    '%41 +',
    ':~:',
    '~',
    'a\r\n\t"b',
    '\\..\\',
    '$&{v}',
  ]
  const template = 'https://a.example/{v}/p?q={v}#:{v}:?v={v}'
  const { out } = merge(Papa.unparse([['v'], ...cells.map((cell) => [cell])]), ['--template', template])
  const rows = Papa.parse(out, { header: true, delimiter: ',' }).data
  expect(rows.map(({ v }) => v)).toEqual(cells)
  for (const { v, link } of rows) {
    const { host, pathname, searchParams, hash } = new URL(link)
    expect({
      host,
      path: pathname.split('/').map(decodeURIComponent),
      search: [...searchParams],
      prefix: decodeURIComponent(hash.split('?')[0]),
      entries: (await verify(link, publicKey)).entries,
    }).toEqual({
      host: 'a.example',
      path: ['', v, 'p'],
      search: [['q', v]],
      prefix: `#:${v}:`,
      entries: [['v', v]],
    })
  }
})

test.each([
  [['--template', 'https://{id}.a.example/'], 'fixed host'],
  [['--template', 'https://a.example{id}'], 'fixed host'],
  [['--template', 'https:///{id}'], 'fixed host'],
  [['--template', '{id}'], '--from'],
  [['--template', 'https://a.example/#?a=1&{id}'], "parameter's name"],
  [['--template', 'https://a.example/?x{id}=1'], "parameter's name"],
  [['--template', 'https://a.example/#?id={id'], 'brace'],
  [['--template', 'https://a.example/#?id=1'], 'names no column'],
  [['--template', 'https://a.example/#?to={email}'], 'no column "email"; it has "id", "name", "x", "x"'],
  [['--from', 'x'], 'Columns 3 and 4'],
  [['--template', TEMPLATE, '--column', 'Name'], 'already'],
  [['--template', TEMPLATE, '--column', '=A1'], '--column'],
  [['--template', TEMPLATE, '--from', 'id'], 'either'],
  [['--template', TEMPLATE, LINK], 'not both'],
  [[], 'either'],
])('%j is a wrong call', (flags, words) => {
  expect(merge('Guests\nid;name;x;x\n1;Ann;;\n', flags)).toEqual(refused(words))
})

test('a table in the place of a link, and a template without its "?", are named', () => {
  expect(hpurl(['sign', '--key', 'k', 'People.CSV'])).toEqual(refused('--csv People.CSV'))
  const { status, err } = merge('id\n1\n', ['--template', 'https://a.example/#id={id}'])
  expect([status, err]).toEqual([0, expect.stringContaining('no parameters')])
})

test.each([
  ['', 'empty'],
  ['PK\x03\x04', 'workbook'],
  ['"id,name\n1,Ann\n', 'never closed'],
])('%j is no table', (input, words) => expect(merge(input)).toEqual(refused(words)))

describe('nothing is half-written', () => {
  test.each([
    ['3,Lee, Ann\r\n', 'this row has 3'],
    ['3\r\n', 'this row has 1'],
    ['..,Ann\r\n', 'another path'],
    ['3,"Ann\r\n4,Bo\r\n', 'never closed'],
    ['3,"Ann\r\n4,"Bo"\r\n', 'never closed'],
  ])('the bad row %j is named by its line', (row, words) => {
    const input = `sep=,\r\nid,name\r\n1,"two\r\nlines"\r\n\r\n${row}`
    expect(merge(input, ['--template', 'https://a.example/{id}#?name={name}'])).toEqual({
      status: 1,
      out: '',
      err: expect.stringMatching(new RegExp(`line 6: .*${words}`)),
    })
  })

  test('a file that was there stays as it was', () => {
    save('kept.csv', 'old')
    const { status, err } = merge(`url,n\n${LINK},1\n=1+1,2\n,3\n`, ['--from', 'url', '--out', 'kept.csv'])
    expect([status, readFileSync(path('kept.csv'), 'utf8')]).toEqual([1, 'old'])
    expect(err).toMatch(/line 3: UNSUPPORTED_LINK.*\n.*line 4: .*empty/)
  })

  test('a full disk leaves no file, and no part of the table', () => {
    const before = readdirSync(folder)
    const rows = (count) => `id,name\n${'007,Ann\n'.repeat(count)}`
    const flags = ['--template', TEMPLATE, '--out', 'none.csv']
    expect(merge(rows(99), flags, { shell: `${diskOf(1)} "$@"` })).toEqual(refused('Cannot write'))
    expect(readdirSync(folder)).toEqual(before)
    save('log', 'x'.repeat(500))
    expect(merge(rows(1), undefined, { shell: `${diskOf(1)} "$@" >> log` })).toEqual(refused('Cannot write'))
    expect(statSync(path('log')).size).toBe(500)
  })
})

test('verify adds a verdict to each row, and names the bad ones', () => {
  const forged = ann.replace('007', '008')
  const input = `Guests\nid;Invite\n7;${ann}\n;\n8;${forged}\n`
  expect(check(input, '--column', 'invite')).toEqual({
    status: 1,
    out: `Guests\nid;Invite;verdict\n7;${ann};ok\n;;\n8;${forged};BAD_SIGNATURE\n`,
    err: expect.stringMatching(/^hpurl: line 5: BAD_SIGNATURE/),
  })
  expect(check(input, '--from', 'invite', '--json').out.trim().split('\n').map(JSON.parse)).toMatchObject([
    { ok: true, line: 3, params: { id: '007' } },
    { ok: false, line: 5 },
  ])
  expect(check(input)).toEqual(refused('no column "link"'))
  expect(check('id,link\n,\n')).toMatchObject({ status: 2, err: expect.stringContaining('No link') })
})

describe('what may be a mistake is signed with a warning that names its line', () => {
  test.each([
    ['Total,,42', 'totals'],
    [',Grand Total:,42', 'totals'],
    ['Summe,,42', 'totals'],
    ['8,Zo\ufffd,', 'U\\+FFFD'],
  ])('%s', (row, words) => {
    const { status, out, err } = merge(`id,name,seats\n007,Ann,\ufffd\n${row}\n\n`)
    expect([status, out.match(/https:/g).length]).toEqual([0, 2])
    expect(err).toMatch(new RegExp(`^hpurl: line 3: .*${words}.*\n$`))
    expect(check(out).err).toBe('')
  })

  test('a guessed encoding, for a few lines, and not once it is given', () => {
    const input = SAVED_AS['Windows-1252'](`id,name\n${'8,Zoé €\n'.repeat(50)}`)
    expect(merge(input).err.match(/line \d+/g)).toEqual([2, 3, 4, 5, 6].map((line) => `line ${line}`))
    expect(merge(input, ['--template', TEMPLATE, '--encoding', 'latin1']).err).toBe('')
  })

  test('in a list too', () => {
    const input = SAVED_AS['Windows-1252'](`${LINK}\n${LINK}é\n`)
    expect(hpurl(['sign', '--key', 'k'], { input }).err).toMatch(/^hpurl: line 2: .*--encoding/)
  })
})

test('a table that is signed in place keeps its mode, and a read-only one is refused', () => {
  const inPlace = (name, mode) => {
    save(name, 'id,name\n007,Ann\n')
    chmodSync(path(name), mode)
    const args = ['sign', '--key', 'k', '--csv', name, '--template', TEMPLATE, '--out', name]
    const result = hpurl(args, { shell: 'umask 022; "$@"' })
    return [result, statSync(path(name)).mode & 0o777, readFileSync(path(name), 'utf8').includes(ann)]
  }
  expect(inPlace('shared.csv', 0o664)).toEqual([ok(''), 0o664, true])
  expect(inPlace('locked.csv', 0o444)).toEqual([refused('read-only'), 0o444, false])
})
