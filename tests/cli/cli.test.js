import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync, statSync } from 'node:fs'
import { generateKeyPair, sign } from 'hpurl/sign'
import { describe, expect, test } from 'vitest'
import { MAIN, SAVED_AS, workspace } from '../support/command.js'

const { folder, hpurl, path, save } = workspace()
const publicKey = hpurl(['keygen', '--out', 'k']).out.trim()
const privateKey = readFileSync(path('k'), 'utf8')
const LINK = 'https://a.example/p#?a=1'
const signed = await sign(LINK, privateKey)
const ok = (out) => ({ status: 0, out, err: '' })

test('parse, get and set', () => {
  expect(hpurl(['parse', '#top?a=1&t=x&t=y&__proto__=p', '/p'])).toEqual(
    ok('{"prefix":"top","params":{"a":"1","t":["x","y"],"__proto__":"p"}}\n{"prefix":null,"params":{}}\n'),
  )
  expect(hpurl(['get', '#?q=snowy+owl', 'q'])).toEqual(ok('snowy owl\n'))
  expect(hpurl(['get', '#?q=', 'x'])).toMatchObject({ status: 1, out: '' })
  expect(hpurl(['set', '/p#?q=1&z=2', 't=a=b', 't=c', '--delete', 'q', '--prefix', 'top'])).toEqual(
    ok('/p#top?z=2&t=a%3Db&t=c\n'),
  )
})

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

test('sign and verify, with their flags', () => {
  const link = hpurl(['sign', '--scope', 'sorted,path', '--expires', '7d', '--embed-key', LINK], {
    env: { HPURL_PRIVATE_KEY: privateKey },
  }).out
  expect(JSON.parse(hpurl(['verify', '--key', 'k.pub', '--json'], { input: link }).out)).toMatchObject({
    ok: true,
    params: { a: '1' },
    scope: 17,
    key: publicKey,
  })
  expect(hpurl(['verify', '--key', publicKey, '--require', 'hostname', link])).toMatchObject({
    status: 1,
    out: expect.stringMatching(/^SCOPE_TOO_NARROW /),
  })
})

test('verify takes several keys, and says when a link expired', async () => {
  const pair = await generateKeyPair()
  const links = [signed, await sign(LINK, pair.privateKey, { expiresAt: 1e9 })]
  expect(hpurl(['verify', '--key', pair.publicKey, '--key', 'k.pub', ...links])).toMatchObject({
    status: 1,
    out: `ok ${signed}\nEXPIRED Expired at 2001-09-09T01:46:40.000Z (line 2)\n`,
  })
})

test.each(['-a', '-V', '-h', '--'])('a key that starts with %s is a key', (start) => {
  const key = `${start}qYAYKxCrfVS_7TyWQHOg7hcvPapiMlrwIaaPcHURo`
  expect(hpurl(['verify', '--key', key, signed])).toMatchObject({
    status: 1,
    out: expect.stringMatching(/^BAD_SIGNATURE /),
  })
})

test.each(['-V', '--version', '--help'])('%s is no flag as a value, or after --', (text) => {
  expect(hpurl(['set', '#', '--prefix', text])).toEqual(ok(`#${text}\n`))
  expect(hpurl(['verify', '--key', 'k.pub', '--', text]).status).toBe(1)
})

describe('lists', () => {
  test.each(Object.entries(SAVED_AS))('a list and its keys saved as %s', async (_, encode) => {
    save('list', encode(`  ${LINK} \n\n"${LINK},é€"\n`))
    save('saved', encode(privateKey))
    save('saved.pub', encode(`${publicKey}\n`))
    const { out } = hpurl(['sign', '--key', 'saved', '--input', 'list'])
    expect(out).toBe(`${signed}\n${await sign(`${LINK},é€`, privateKey)}\n`)
    expect(hpurl(['verify', '--key', 'saved.pub'], { input: encode(out) }).status).toBe(0)
  })

  test('a bad line neither stops nor shifts a list', () => {
    const { status, out, err } = hpurl(['sign', '--key', 'k'], {
      input: `\n/relative\n${'x'.repeat(3e6)}\n${LINK}`,
    })
    expect([status, out]).toEqual([1, `\n\n${signed}\n`])
    expect(err).toMatch(/line 2: UNSUPPORTED_LINK.*\n.*line 3: TOO_LARGE/)
  })

  test('a long list keeps its order on several threads', () => {
    const links = Array.from({ length: 9000 }, (_, n) => (n === 7000 ? 'bad' : `${LINK}&n=${n}`))
    const many = hpurl(['sign', '--key', 'k', '--jobs', '3'], { input: links.join('\r\n') })
    expect(many).toEqual(hpurl(['sign', '--key', 'k', '--jobs', '1'], { input: links.join('\n') }))
    expect(many.err).toContain('line 7001')
    const verdicts = hpurl(['verify', '--key', 'k.pub', '--jobs', '3'], { input: many.out })
    expect(verdicts).toEqual(ok(many.out.replace('\n\n', '\n').replace(/^h/gm, 'ok h')))
  })

  test('a closed pipe ends quietly', () => {
    const { stdout, stderr } = spawnSync(
      'sh',
      ['-c', `yes '${LINK}' | "$0" "$1" sign --key k | head -n 3000 | tail -n 1`, process.execPath, MAIN],
      { cwd: folder },
    )
    expect([`${stdout}`, `${stderr}`]).toEqual([`${signed}\n`, ''])
  })
})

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

test('pack, unpack, seal and unseal', () => {
  const packed = hpurl(['pack', '--text'], { input: 'é\r\n'.repeat(99) }).out.trim()
  expect(hpurl(['unpack', '--text', '--param', 'd', `#?d=${packed}`])).toEqual(ok('é\r\n'.repeat(99)))
  expect(hpurl(['unpack', packed.slice(0, -3)]).status).toBe(1)
  expect([hpurl(['keygen', '--seal', '--out', 's']).out, statSync(path('s')).mode & 0o777]).toEqual([
    '',
    0o600,
  ])
  const sealed = hpurl(['seal', '--key', 's', '--context', 'c', '--expires', '1h', '{"user":7}']).out
  expect(
    hpurl(['unseal', '--context', 'c'], {
      input: sealed,
      env: { HPURL_SEAL_KEY: readFileSync(path('s'), 'utf8') },
    }),
  ).toEqual(ok('{"user":7}\n'))
  expect(hpurl(['unseal', '--key', 's', sealed])).toMatchObject({
    status: 1,
    err: expect.stringContaining('UNSEAL_FAILED'),
  })
})

test('explain gives readings and coverage, and hides tokens', async () => {
  const { out } = hpurl([
    'explain',
    await sign('https://a.example/m.mp4#t=10,20?lang=fi', privateKey, { scope: 95 }),
  ])
  for (const words of ['from 10 s to 20 s', 'lang = fi', 'does not cover search'])
    expect(out).toContain(words)
  expect(hpurl(['explain', 'a.txt#line=5,2']).out).toContain('RFC 5147')
  for (const flags of [[], ['--json']]) {
    expect(
      hpurl(['explain', ...flags, '#token_type=Bearer&access_token=SECRET?id_token=SECRET']).out,
    ).toMatch(/^(?!.*SECRET).*OAuth/s)
  }
})

test('select and cite', () => {
  save('my #1 data.CSV', 'a;b\n1;"x;y"\n')
  expect(hpurl(['cite', 'my #1 data.CSV', 'x;y'])).toEqual(ok('my #1 data.CSV#cell=2,2\n'))
  expect(hpurl(['select', 'my #1 data.CSV#row=2?hl=1'])).toEqual(ok('1;"x;y"\n'))
  expect(
    JSON.parse(
      hpurl(['select', 'https://a.example/get?id=1#col=1', '--json', '--file', 'my #1 data.CSV']).out,
    ),
  ).toMatchObject([{ rows: [['a'], ['1']] }])
  expect(hpurl(['select', 'https://a.example/p.html#b'], { input: '<b id=b>x</b>' })).toEqual(
    ok('<b id="b">x</b>\n'),
  )
  expect(hpurl(['select', 'my #1 data.CSV#row=1;col=2'])).toMatchObject({
    status: 1,
    out: '',
    err: expect.stringContaining('RFC 7111'),
  })
  expect(hpurl(['select', 'k#md5=d41d8cd98f00b204e9800998ecf8427e'])).toMatchObject({
    status: 1,
    err: expect.stringContaining('DIGEST_MISMATCH'),
  })
  expect(hpurl(['cite', 'k', 'absent words']).status).toBe(1)
  expect(hpurl(['select', '--max-bytes', '3', 'k#L1']).status).toBe(2)
})
