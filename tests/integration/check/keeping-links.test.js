// The command as a keeper runs it: with signals, a full disk, hooks and CI recipes.
import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, existsSync, readdirSync, watch } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { diskOf, MAIN } from '../../support/command.js'
import { enterRepository, git, read, snapshot } from '../../support/repository.js'
import { enter, REPOSITORY, writeFiles } from '../../support/sites.js'

function hpurl(args, { shell = '', input } = {}) {
  const { status, stdout, stderr } = spawnSync(
    'sh',
    ['-c', `${shell} "$@"`, 'sh', process.execPath, MAIN, ...args],
    {
      encoding: 'utf8',
      input,
    },
  )
  return { status, out: stdout, err: stderr }
}

const PAGES = 400
const pagesWith = (link) =>
  Object.fromEntries(Array.from({ length: PAGES }, (_, index) => [`pages/${index}.md`, `[x](${link})\n`]))

/** Sends the signal when the first page is being written. */
async function interrupt(args, signal) {
  const child = spawn(process.execPath, [MAIN, ...args])
  const watcher = watch('pages', () => {
    watcher.close()
    child.kill(signal)
  })
  let err = ''
  child.stderr.on('data', (chunk) => (err += chunk))
  const [status] = await once(child, 'close')
  return { status, err }
}

describe('a move that is cut off', () => {
  // From its new folder, the moved page's old link would reach another file. Only the plan knows which is meant.
  const site = (folder, up) => ({
    'a.md': '',
    'sub/a.md': '',
    [`${folder}b.md`]: `[x](${up}a.md)`,
    ...pagesWith(`../${folder}b.md`),
  })
  const args = ['move', 'b.md', 'sub/b.md']

  test.each(['SIGKILL', 'SIGINT'])(
    'by %s leaves whole files, and the same command finishes it',
    async (signal) => {
      enter({ ...REPOSITORY, ...site('', '') })
      const { err } = await interrupt(args, signal)
      const texts = readdirSync('pages').flatMap((name) =>
        name.endsWith('.md') ? read(`pages/${name}`) : [],
      )
      expect(texts.filter((text) => !/^\[x\]\(\.\.\/(sub\/)?b\.md\)\n$/.test(text))).toEqual([])
      expect([texts.length, existsSync('.hpurl-move')]).toEqual([PAGES, true])
      if (signal === 'SIGINT')
        expect([err, readdirSync('pages').length]).toEqual([expect.stringContaining('again'), PAGES])

      expect(hpurl(['move', 'a.md', 'c.md'])).toMatchObject({
        status: 2,
        err: expect.stringContaining("move 'b.md' 'sub/b.md'"),
      })
      expect(hpurl(args)).toMatchObject({ status: 0, out: expect.stringContaining(`${PAGES + 1} links`) })
      expect(snapshot()).toEqual(site('sub/', '../'))
    },
  )

  test('keeps what was edited meanwhile, and names it', async () => {
    enter({ ...REPOSITORY, ...site('', '') })
    await interrupt(args, 'SIGKILL')
    writeFiles('.', { 'pages/99.md': 'Edited [x](../b.md)' })
    expect(hpurl(args).out).toMatch(/pages\/99\.md.*edited while/)
    expect(read('pages/99.md')).toBe('Edited [x](../b.md)')
  })

  test('by a full disk has changed nothing', () => {
    enter({ ...REPOSITORY, ...site('', '') })
    expect(hpurl(args, { shell: diskOf(1) })).toMatchObject({
      status: 2,
      err: expect.stringContaining('limit on its size'),
    })
    expect(snapshot()).toEqual(site('', ''))
  })

  test('is not finished from a journal that leads out of the files', () => {
    const files = [{ path: '.git/HEAD', digest: '', content: '' }]
    enter({ ...REPOSITORY, '.hpurl-move': JSON.stringify({ operands: ['b.md', 'sub/b.md'], files }) })
    expect(hpurl(args)).toMatchObject({ status: 2, err: expect.stringContaining('outside the root') })
  })
})

describe('--fix', () => {
  test('after Ctrl-C leaves no draft, and says what it had rewritten', async () => {
    enter({ 'b.md': '', ...pagesWith('../B.md') })
    const { status, err } = await interrupt(['check', '--fix'], 'SIGINT')
    const mended = readdirSync('pages').filter((name) => read(`pages/${name}`).includes('b.md'))
    expect([status, readdirSync('pages').length]).toEqual([2, PAGES])
    expect(err.match(/(?<=pages\/)\d+\.md/g)).toEqual(mended)
  })

  test('names a read-only file and a full disk, and exits with 2', () => {
    enter({ 'a.md': '[x](B.md)', 'large.md': `[x](B.md)${' '.repeat(999)}`, 'b.md': '' })
    chmodSync('a.md', 0o444)
    const before = snapshot()
    const { status, err } = hpurl(['check', '--fix'], { shell: diskOf(1) })
    expect([status, snapshot()]).toEqual([2, before])
    expect(err).toContain('a.md: it is read-only')
    expect(err).toContain('large.md: the file is over the limit')
  })
})

test.each([
  [['check', '--fix', '--dry-run'], 1, '[x](b.md) [y](c.md)'],
  [['move', 'c.md', 'd.md', '--dry-run'], 0, '[x](B.md) [y](d.md)'],
])('%j prints only the diff on standard output', (args, status, after) => {
  enterRepository({ 'a.md': '[x](B.md) [y](c.md)', 'b.md': '', 'c.md': 'c' })
  const run = hpurl(args)
  expect([run.status, git('status', '--short')]).toEqual([status, ''])
  spawnSync('git', ['apply'], { input: run.out })
  expect(read('a.md')).toBe(after)
})

describe.each([
  ['--since', 'HEAD'],
  ['--baseline', 'old.json'],
])('with %s', (...flags) => {
  test.each(['text', 'json', 'github', 'sarif', 'junit'])(
    'the %s report has the new fault and not the old',
    (format) => {
      const baseline = JSON.stringify([{ file: 'a.md', link: 'ancient.md', code: 'MISSING_FILE', count: 1 }])
      enterRepository({ 'a.md': '[x](ancient.md)', 'old.json': baseline })
      writeFiles('.', { 'b.md': '[x](recent.md)' })
      const { status, out } = hpurl(['check', ...flags, '--format', format])
      expect([status, out.includes('recent.md'), out.includes('ancient.md')]).toEqual([1, true, false])
    },
  )
})
