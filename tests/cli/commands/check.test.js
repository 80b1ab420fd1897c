import { readFileSync } from 'node:fs'
import { DOMParser } from '@xmldom/xmldom'
import { expect, test } from 'vitest'
import { check } from '../../../dist/check/index.js'
import { workspace } from '../../support/command.js'
import { anchorsTo, writeFiles } from '../../support/sites.js'

const { folder, path, hpurl } = workspace()
const ODD = 'a&lt;b&gt;&quot;%0A&#10;::warning::&#27;[2J]]&gt;'
writeFiles(folder, {
  'good/index.html': anchorsTo([
    '#top',
    'https://b.example/?a=1&amp;b',
    '//a.example/',
    'mailto:a@b.example',
    '//a.example/',
  ]),
  'bad/README.md': '# Install\n\n[x](#instal)\n[x](gone.md)\n',
  'bad/sub/a.md': '[x](../gone.md#a)',
  'odd/a,b.html': anchorsTo([ODD]),
  'fix/a.md': '# Install\n[x](A.md#instal)',
  'empty/a.txt': '',
  'settings.json': '\ufeff{ "paths": ["bad"], "ignore": "gone", "format": "json", "list-external": true }',
  'wrong.json': '{ "ignores": [] }',
})

test('a sound site gets a count', () => {
  expect(hpurl(['check', 'good'])).toEqual({ status: 0, out: '5 links in 1 file: 0 problems\n', err: '' })
})

test('the uses of one bad target stand together', () => {
  expect(hpurl(['check', 'bad'])).toMatchObject({
    status: 1,
    out: `MISSING_TARGET bad/README.md has no #instal
  bad/README.md:3:5  #instal  (did you mean #install?)

MISSING_FILE bad/gone.md does not exist (2 uses)
  bad/README.md:4:5  gone.md
  bad/sub/a.md:1:5  ../gone.md#a

3 links in 2 files (flavor: github): 3 problems
`,
  })
})

test('JSON is what the function gives', async ({ onTestFinished }) => {
  const before = process.cwd()
  onTestFinished(() => process.chdir(before))
  const { out } = hpurl(['check', 'bad', 'odd', '--format', 'json'])
  process.chdir(folder)
  expect(JSON.parse(out)).toEqual(await check(['bad', 'odd']))
})

test("a link's text stays text in every format", () => {
  const outputOf = (format) =>
    hpurl(['check', 'odd', '--format', format], { env: { GITHUB_WORKSPACE: '' } }).out
  for (const format of ['text', 'json', 'github', 'sarif', 'junit'])
    expect(outputOf(format)).not.toMatch(/\x1b|^::warning/m)
  expect(outputOf('github')).toMatch(
    /^::error file=odd\/a%2Cb.html,line=1,col=10,title=MISSING_FILE::a<b>"%250A%0A::warning/,
  )
  const failures = new DOMParser()
    .parseFromString(outputOf('junit'), 'text/xml')
    .getElementsByTagName('failure')
  expect([failures.length, failures[0].textContent]).toEqual([
    1,
    expect.stringContaining('a<b>"%0A%0A::warning::%1B[2J]]>'),
  ])
  expect(JSON.parse(outputOf('sarif')).runs[0].results[0].message.text).toContain('\\[2J\\]\\]')
})

test('--list-external prints each outside link once, and nothing else', () => {
  expect(hpurl(['check', 'good', '--list-external'])).toMatchObject({
    status: 0,
    out: 'https://a.example/\nhttps://b.example/?a=1&b\n',
  })
})

test('--fix says what it changed', () => {
  expect(hpurl(['check', 'fix', '--fix'])).toMatchObject({
    status: 0,
    out: expect.stringMatching(/A.md#instal is now a.md#instal\n.*2 fixed, 0 problems/s),
  })
  expect(readFileSync(path('fix/a.md'), 'utf8')).toBe('# Install\n[x](a.md#install)')
})

test('a configuration file has the names of the flags, and flags add to it', () => {
  const { out } = hpurl(['check', '--config', 'settings.json'])
  expect(JSON.parse(out)).toMatchObject({ files: 2, external: [], problems: [{ link: '#instal' }] })
  expect(hpurl(['check', '--config', 'settings.json', '--ignore', '#instal']).status).toBe(0)
})

test.each([
  [['empty'], /No file was checked/],
  [['gone'], /There is no gone to check/],
  [['good', '--format', 'xml'], /no format "xml"/],
  [['good', '--key', 'gone.pub'], /gone.pub/],
  [['--config', 'wrong.json'], /"ignores", which is not a flag/],
])('a wrong call ends with 2: %j', (args, message) => {
  expect(hpurl(['check', ...args])).toMatchObject({ status: 2, out: '', err: expect.stringMatching(message) })
})

test("annotations start at GitHub's workspace", () => {
  const shell = 'export GITHUB_WORKSPACE="$(pwd -P)"; cd odd; "$@"'
  expect(hpurl(['check', '--format', 'github'], { shell }).out).toMatch(/^::error file=odd\/a%2Cb.html,/)
})
