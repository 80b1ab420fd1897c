import { spawnSync } from 'node:child_process'
import { sign } from 'hpurl/sign'
import { expect, test } from 'vitest'
import { LINK, MAIN, ok, refused, SAVED_AS, workspaceWithKeys } from '../../support/command.js'

const { folder, hpurl, save, privateKey, publicKey, signed } = await workspaceWithKeys()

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

test.each(['sign', 'verify'])('%s does not succeed on nothing', (command) => {
  const args = [command, '--key', command === 'sign' ? 'k' : 'k.pub']
  for (const input of ['', '\ufeff \r\n\n']) expect(hpurl(args, { input })).toEqual(refused('empty'))
  expect(hpurl(args, { shell: '"$@" < .' })).toEqual(refused('folder'))
})

test('a blank line that shifts the rows gets a warning, or is kept', () => {
  const input = `${LINK}\n\n${LINK}\n`
  expect(hpurl(['sign', '--key', 'k'], { input })).toEqual({
    status: 0,
    out: `${signed}\n${signed}\n`,
    err: expect.stringMatching(/line 2: .*--keep-blank/),
  })
  expect(hpurl(['sign', '--key', 'k', '--keep-blank'], { input })).toEqual(ok(`${signed}\n\n${signed}\n`))
  expect(hpurl(['sign', '--key', 'k'], { input: `${LINK}\n\n\n` })).toEqual(ok(`${signed}\n`))
})

test('a row of a table is refused, and a link with commas or quotes is not', async () => {
  const rows = [
    `${LINK}\tAnn`,
    `"${LINK}","Ann"`,
    `"${LINK}";Ann`,
    `${LINK},"Lee, Ann"`,
    `Ann,${LINK}`,
    `"${LINK}"\t"Ann"`,
    `"${LINK}",""`,
  ]
  const { status, out, err } = hpurl(['sign', '--key', 'k'], { input: rows.join('\n') })
  expect([status, out, err.match(/--csv/g).length]).toEqual([1, '\n'.repeat(rows.length), rows.length])
  const links = [`${LINK},2`, `${LINK}&t=["x","y"]`, `${LINK}&u=a,https://b.example/`]
  const expected = await Promise.all([...links, links[1]].map((link) => sign(link, privateKey)))
  const input = [...links, `"${links[1].replaceAll('"', '""')}"`].join('\n')
  expect(hpurl(['sign', '--key', 'k'], { input })).toEqual(ok(`${expected.join('\n')}\n`))
})

test('parse reads a line that looks like a row as one link', () => {
  expect(hpurl(['parse'], { input: '#?a=1\tb\n' })).toEqual(ok('{"prefix":"","params":{"a":"1b"}}\n'))
})

test('a list is read in the encoding that is given', () => {
  const input = Buffer.concat([Buffer.from('#?a='), Buffer.from('8374834e838d8345', 'hex')])
  expect(hpurl(['parse', '--encoding', 'shift_jis'], { input }).out).toContain('フクロウ')
  expect(hpurl(['parse', '--encoding', 'nope'], { input })).toEqual(refused('not an encoding'))
})

test.each([
  ['exits as it starts', 'process.exit(0)'],
  ['throws as it starts', 'throw new Error("broken")'],
  [
    'exits at work',
    'URL = class extends URL { constructor(link, base) { if (String(link).endsWith("n=5000")) process.exit(3); super(link, base) } }',
  ],
])('a worker that %s ends the list with a message', (_, fault) => {
  save('fault.cjs', `if (!require('node:worker_threads').isMainThread) { ${fault} }`)
  const input = Array.from({ length: 9000 }, (_, n) => `${LINK}&n=${n}`).join('\n')
  expect(
    hpurl(['sign', '--key', 'k', '--jobs', '2'], { input, node: ['--require', './fault.cjs'] }),
  ).toMatchObject({
    status: 2,
    err: expect.stringMatching(/^hpurl: A worker stopped.*\n$/),
  })
})
