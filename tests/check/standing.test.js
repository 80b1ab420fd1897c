// A link that has long seemed dead, in a way that a build could explain, is unchecked. A new one is a problem.
import { renameSync, rmSync } from 'node:fs'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { check } from '../../dist/check/index.js'
import { commit, enterRepository, git, prose, read } from '../support/repository.js'
import { anchorsTo, enter, linksTo, writeFiles } from '../support/sites.js'

const BIRDS = ['owls', 'hawks', 'kites', 'gulls', 'terns', 'crows', 'larks', 'doves']
const FEW = BIRDS.slice(0, 3)
const spelled = (pattern, names = BIRDS) => names.map((name) => pattern.replace('*', name))
const pages = (pattern, names = BIRDS) =>
  Object.fromEntries(spelled(pattern, names).map((path) => [path, '## Diet']))

function on(date) {
  vi.stubEnv('GIT_COMMITTER_DATE', `${date}T12:00:00Z`)
  onTestFinished(vi.unstubAllEnvs)
}

/** A repository whose commits hold these files, and which has then stood for 31 days. */
function enterOld(files, ...changes) {
  on('2020-01-01')
  const folder = enterRepository(files)
  for (const change of changes) {
    change()
    commit()
  }
  on('2020-02-01')
  commit()
  return folder
}

async function verdicts(paths, options) {
  const { problems, uncheckedLinks } = await check(paths, options)
  return { dead: problems.map(({ link }) => link), unknown: uncheckedLinks.map(({ link }) => link) }
}

/** Its links are written for the folder that a script copies the file to. */
const GATHERED = { 'lib/notes.md': linksTo(spelled('*.md')), ...pages('docs/*.md') }
const ALL_DEAD = { dead: spelled('*.md'), unknown: [] }
const ALL_UNKNOWN = { dead: [], unknown: spelled('*.md') }
const NEXT = { 'next.config.js': '', ...pages('content/docs/*.md') }
const nextWith = (...links) => ({ ...NEXT, 'content/docs/z.md': linksTo([...spelled('/docs/*'), ...links]) })
const MKDOCS = { 'mkdocs.yml': 'site_name: Birds' }
const WITH_PLUGIN = { 'conf.py': 'extensions = ["myst_parser", "own"]' }

/** Each row has the files, and the links that are dead and unknown once they are old. */
const CASES = {
  'many links that are spelled alike and all fail': [GATHERED, [], spelled('*.md')],
  'a few such links, where nothing shows a site': [
    { 'lib/notes.md': linksTo(spelled('*.md', FEW)) },
    spelled('*.md', FEW),
    [],
  ],
  'many dead links among as many sound ones': [
    { ...pages('*.md'), 'a.md': linksTo([...spelled('*.md'), ...spelled('no-*.md')]) },
    spelled('no-*.md'),
    [],
  ],
  'many that name pages elsewhere, as a translation does that falls back': [
    {
      ...pages('en/*.md'),
      ...pages('pl/*-pl.md'),
      'pl/a.md': linksTo([...spelled('*.md'), ...spelled('*-pl.md'), 'gone.md']),
    },
    ['gone.md'],
    spelled('*.md'),
  ],
  'many that are spelled alike in a known site, though their targets lie elsewhere': [
    {
      ...MKDOCS,
      ...pages('docs/*.md'),
      ...pages('docs/*-nest.md'),
      ...pages('docs/*-diet.md'),
      'docs/a.md': linksTo(['*.md', '*-nest.md', '*-diet.md'].flatMap((pattern) => spelled(pattern))),
      'docs/b.md': linksTo(spelled('lib/*.md')),
    },
    [],
    spelled('lib/*.md'),
  ],
  'many references that are spelled alike': [
    { 'api.yaml': spelled('- $ref: birds/*.yaml').join('\n') },
    [],
    spelled('birds/*.yaml'),
  ],
  'a few such references': [
    { 'api.yaml': spelled('- $ref: birds/*.yaml', FEW).join('\n') },
    spelled('birds/*.yaml', FEW),
    [],
  ],
  'one slip in many copies': [
    Object.fromEntries(BIRDS.map((name) => [`${name}/README.md`, linksTo(['LICENSE.md'])])),
    BIRDS.map(() => 'LICENSE.md'),
    [],
  ],
  'web and mail addresses that have become paths': [
    { 'a.md': linksTo([...spelled('*.org/a'), ...spelled('*@example.com')]) },
    [...spelled('*.org/a'), ...spelled('*@example.com')],
    [],
  ],
  'a few fragments that the host lacks': [{ 'a.md': linksTo(spelled('#*', FEW)) }, spelled('#*', FEW), []],
  'many, as in the chapters that a build joins': [
    { 'a.md': linksTo(spelled('#*')), 'README.md': linksTo(['#wrens']) },
    ['#wrens'],
    spelled('#*'),
  ],
  'as many, where one is a slip, and one has sound ones beside it': [
    {
      'a.md': `# Nest building\n\n${linksTo(['#nest_building', ...spelled('#*')])}`,
      'b.md': `${spelled('# *', FEW).join('\n')}\n\n${linksTo([...spelled('#*', FEW), '#wrens'])}`,
    },
    ['#nest_building', '#wrens'],
    spelled('#*'),
  ],
  'lines that a program lacks, among many fragments in doubt': [
    { 'a.md': linksTo(['a.js#L9', ...spelled('#*')]), 'a.js': '' },
    ['a.js#L9'],
    spelled('#*'),
  ],
  'the only path of a file, to something that lies elsewhere': [
    {
      'lib/a.md': linksTo(['owls.md']),
      'lib/b.md': linksTo(['hawks.md', 'a.md']),
      'lib/README.md': linksTo(['kites.md']),
      ...pages('docs/*.md'),
    },
    ['kites.md', 'hawks.md'],
    ['owls.md'],
  ],
  'an address in a file that the host shows': [
    { 'README.md': linksTo(['/birds/guide/', '/gone.md', 'gone']) },
    ['/gone.md', 'gone'],
    ['/birds/guide/'],
  ],
  'an address and a download in a page that is no README': [
    {
      'a.md': linksTo(['files.html', 'b.md']),
      'b.md': linksTo(['a.zip']),
      'c.md': linksTo(['c.zip', 'a.md']),
    },
    ['c.zip'],
    ['files.html', 'a.zip'],
  ],
  'a page that a manual never had, once a habit shows a build': [
    { ...GATHERED, 'docs/a.md': linksTo(['made.md']), 'a.md': linksTo(['gone.md', ...spelled('docs/*.md')]) },
    ['gone.md'],
    ['made.md', ...spelled('*.md')],
  ],
  'a page that an inferred site never had, and one that it has elsewhere': [
    { ...nextWith('/docs/made', '/docs/wrens'), 'content/docs/small/wrens.md': '' },
    [],
    ['/docs/made', '/docs/wrens'],
  ],
  'other capitals and backslashes, which a generator that is not known may forgive': [
    { 'docfx.json': '', ...pages('docs/*.md'), 'docs/z.md': linksTo(['Owls.md', '..\\docs\\owls.md']) },
    [],
    ['Owls.md', '..\\docs\\owls.md'],
  ],
  'the same on the host': [
    { ...pages('docs/*.md'), 'docs/z.md': linksTo(['Owls.md', '..\\docs\\owls.md']) },
    ['Owls.md', '..\\docs\\owls.md'],
    [],
  ],
  "a manual beside a framework's configuration, and its README": [
    { 'svelte.config.js': '', 'docs/a.md': linksTo(['../a.zip']), 'docs/README.md': linksTo(['../b.zip']) },
    ['../b.zip'],
    ['../a.zip'],
  ],
  'many ids that an inferred site lacks': [
    { ...nextWith(), 'content/docs/y.md': linksTo(spelled('#label-*')) },
    [],
    spelled('#label-*'),
  ],
  'one id that it lacks': [nextWith('/docs/owls#nest'), [], ['/docs/owls#nest']],
  'lines that a file of an inferred site lacks': [
    { ...nextWith('a.js#L9'), 'content/docs/a.js': '' },
    [],
    ['a.js#L9'],
  ],
  "an id that a site's own layout may write": [
    { '_config.yml': '', 'index.md': linksTo(['#nest']) },
    [],
    ['#nest'],
  ],
  'an id that a known generator lacks': [{ ...MKDOCS, 'docs/index.md': linksTo(['#nest']) }, ['#nest'], []],
  'the same, beside a plugin that is not known': [
    { ...WITH_PLUGIN, 'index.md': linksTo(['#nest']) },
    [],
    ['#nest'],
  ],
  "the same, where the page's other ids are found": [
    {
      ...WITH_PLUGIN,
      'index.md': `${spelled('## *', FEW).join('\n')}\n\n${linksTo([...spelled('#*', FEW), '#nest'])}`,
    },
    ['#nest'],
    [],
  ],
  "links that leave a known generator's pages, as a plugin's do": [
    { ...MKDOCS, ...pages('src/*.java', FEW), 'docs/index.md': linksTo(spelled('../src/*.java', FEW)) },
    [],
    spelled('../src/*.java', FEW),
  ],
  'a source and a download that a known generator never had': [
    { ...MKDOCS, 'docs/index.md': linksTo(['gone.md', 'report.pdf']) },
    ['gone.md'],
    ['report.pdf'],
  ],
  "a few links that break a known generator's rule": [
    { 'hugo.toml': '', ...pages('content/*.md'), 'content/z.md': linksTo(spelled('*.md', FEW)) },
    spelled('*.md', FEW),
    [],
  ],
  'so many that something else must build the site': [
    { 'hugo.toml': '', ...pages('content/*.md'), 'content/z.md': linksTo(spelled('*.md')) },
    [],
    spelled('*.md'),
  ],
  'a source that a known generator never had, beside a plugin that is not known': [
    { ...WITH_PLUGIN, 'index.md': linksTo(['made-page.md']) },
    [],
    ['made-page.md'],
  ],
  'a draft, which a flag may have built': [
    { 'hugo.toml': '', 'content/a.md': '---\ndraft: true\n---', 'content/z.md': linksTo(['/a/']) },
    [],
    ['/a/'],
  ],
  'a file that a script reads, and one that it only speaks of': [
    {
      Makefile: '# See NOTES.md\nall:\n\tpandoc MANUAL.md README.md',
      'MANUAL.md': linksTo(['#a']),
      'NOTES.md': linksTo(['#b']),
      'README.md': linksTo(['#c']),
    },
    ['#b', '#c'],
    ['#a'],
  ],
  'a file that a program is compiled with': [
    { 'src/store.cc': 'auto help =\n#include "store.md"\n;', 'src/store.md': linksTo(['#a']) },
    [],
    ['#a'],
  ],
  "a component's link, and a folder of generated pages": [
    { 'a.md': '<n-a href="#demo">x</n-a>', 'generated/b.md': linksTo(['#b']) },
    [],
    ['#demo', '#b'],
  ],
  'a page that a script names': [
    { 'tools/make.py': 'write("reference.md")', 'a.md': linksTo(['reference.md', 'gone.md']) },
    ['gone.md'],
    ['reference.md'],
  ],
  "a tool's own file and a template": [
    {
      '.github/CONTRIBUTING.md': linksTo(['gone.md']),
      '.github/advice.md': linksTo(['../tree/a.md']),
      'AGENTS.md': linksTo(['#example']),
      'scripts/_TEMPLATE_/README.md': linksTo(['#todo']),
      'print/a.md': `<!-- DO NOT EDIT -->\n\n${linksTo(['img/a.png'])}`,
      'decisions/template.md': linksTo(['0005-example.md']),
    },
    ['gone.md'],
    ['../tree/a.md', '#example', '0005-example.md', 'img/a.png', '#todo'],
  ],
  'HTML in a project': [{ 'go.mod': '', 'index.html': anchorsTo(['made.html']) }, [], ['made.html']],
  'HTML that is served as it lies': [{ 'index.html': anchorsTo(['gone.html']) }, ['gone.html'], []],
}

describe.each(Object.entries(CASES))('%s', (_, [files, dead, unknown]) => {
  test('when old', async () => {
    enterOld(files)
    expect(await verdicts()).toEqual({ dead, unknown })
  })

  test('all are problems when new', async () => {
    enterOld({})
    commit(files)
    const now = await verdicts()
    expect([now.dead.toSorted(), now.unknown]).toEqual([[...dead, ...unknown].sort(), []])
  })
})

describe('what stays a problem', () => {
  test('links of 29 days, whatever the clock says', async () => {
    on('2020-01-01')
    enterRepository(GATHERED)
    on('2020-01-30')
    commit()
    expect(await verdicts()).toEqual(ALL_DEAD)
  })

  test('old links whose file has just moved', async () => {
    enterOld({ ...pages('docs/*.md'), 'docs/notes.md': `${linksTo(spelled('*.md'))}\n\n${prose('notes')}` })
    renameSync('docs/notes.md', 'notes.md')
    expect(await verdicts()).toEqual(ALL_DEAD)
  })

  test('an old link whose page has just got another address', async () => {
    enterOld({ '_config.yml': '', 'index.md': linksTo(['/nest/']), 'a.md': '---\npermalink: /nest/\n---' })
    writeFiles('.', { 'a.md': '---\npermalink: /home/\n---' })
    expect(await verdicts()).toEqual({ dead: ['/nest/'], unknown: [] })
  })

  test('an old link whose fragment was dead, and whose page has just got another address', async () => {
    enterOld({ '_config.yml': '', 'index.md': linksTo(['/nest/#a']), 'a.md': '---\npermalink: /nest/\n---' })
    writeFiles('.', { 'a.md': '---\npermalink: /home/\n---' })
    expect(await verdicts()).toEqual({ dead: ['/nest/#a'], unknown: [] })
  })

  test('links to pages that were deleted long ago', async () => {
    enterOld({ ...pages('*.md'), 'a.md': linksTo(spelled('*.md')) }, () => {
      for (const path of spelled('*.md')) rmSync(path)
    })
    expect(await verdicts()).toEqual(ALL_DEAD)
  })

  test('links to a page that an inferred site once had', async () => {
    enterOld(nextWith(), () => rmSync('content/docs/owls.md'))
    expect(await verdicts()).toEqual({ dead: ['/docs/owls'], unknown: [] })
  })

  test('links to a heading that a page once had, also before it was moved', async () => {
    const links = ['/docs/owls#diet', '/docs/wrens#song', '/docs/owls#song']
    enterOld({ ...nextWith(...links), 'old/wrens/index.md': '## Song' }, () => {
      rmSync('old', { recursive: true })
      writeFiles('.', { 'content/docs/owls.md': '## Prey', 'content/docs/wrens.md': '## Gesang' })
    })
    expect(await verdicts()).toEqual({ dead: links.slice(0, 2), unknown: links.slice(2) })
  })

  test('but not to one that only its translation has had', async () => {
    enterOld({ ...nextWith('/docs/owls#song'), 'content/fr/owls.md': '## Song' }, () =>
      writeFiles('.', { 'content/fr/owls.md': '## Song\n\nMore.' }),
    )
    expect(await verdicts()).toEqual({ dead: [], unknown: ['/docs/owls#song'] })
  })

  test('a new link to an id, unless an old one has it', async () => {
    enterOld(nextWith('/docs/owls#nest'))
    writeFiles('.', { 'content/docs/y.md': linksTo(['/docs/owls#song', '/docs/owls/#nest']) })
    expect(await verdicts()).toEqual({
      dead: ['/docs/owls#song'],
      unknown: ['/docs/owls/#nest', '/docs/owls#nest'],
    })
  })

  test('a new link, unless an old one has the same target', async () => {
    enterOld(nextWith('/docs/made'))
    writeFiles('.', { 'content/docs/y.md': linksTo(['/docs/mode', '/docs/made/']) })
    expect(await verdicts()).toEqual({ dead: ['/docs/mode'], unknown: ['/docs/made/', '/docs/made'] })
  })

  test('every link, for whoever names the reader, the routes or the folder', async () => {
    enterOld(GATHERED)
    expect(await verdicts([], { flavor: 'github' })).toEqual(ALL_DEAD)
    commit({ 'go.mod': '', 'site/index.html': anchorsTo(['made.html']), ...nextWith('/docs/made') })
    on('2020-04-01')
    commit()
    expect((await verdicts()).unknown).toEqual(expect.arrayContaining(['/docs/made', 'made.html']))
    expect((await verdicts([], { routes: { '/docs/': 'content/docs' } })).dead).toEqual(['/docs/made'])
    expect((await verdicts(['site'])).dead).toEqual(['made.html'])
  })
})

test('a page that was deleted is in doubt if a script names it, or if a site has it elsewhere', async () => {
  const files = {
    ...nextWith(),
    'tools/make.py': 'write("made.md")',
    'made.md': '',
    'README.md': linksTo(['made.md']),
  }
  enterOld(files, () => {
    rmSync('made.md')
    renameSync('content/docs/owls.md', 'content/owls.md')
  })
  expect(await verdicts()).toEqual({ dead: [], unknown: ['made.md', '/docs/owls'] })
})

test("a page that is tracked among a build's output lacks what the build writes beside it", async () => {
  enterRepository({ 'out/a.html': `<!doctype html>${anchorsTo(['b.png'])}` })
  writeFiles('.', { '.gitignore': 'out' })
  expect(await verdicts()).toEqual({ dead: [], unknown: ['b.png'] })
  expect(await verdicts(['out'])).toEqual({ dead: ['b.png'], unknown: [] })
})

test('a new link that follows an old habit is unchecked too, also with --since', async () => {
  enterOld({ ...GATHERED, 'docs/wrens.md': '' })
  writeFiles('.', { 'lib/more.md': linksTo(['wrens.md']), 'a.md': linksTo(['docs/owls.md', 'docs/gone.md']) })
  const expected = { dead: ['docs/gone.md'], unknown: ['wrens.md', ...spelled('*.md')] }
  expect(await verdicts()).toEqual(expected)
  expect(await verdicts([], { since: 'HEAD' })).toEqual(expected)
})

test('--fix leaves links in doubt alone, and mends the others', async () => {
  enterOld({ ...GATHERED, 'a.md': linksTo(['docs/Owls.md']) })
  expect(await verdicts([], { fix: true })).toEqual(ALL_UNKNOWN)
  expect([read('a.md'), read('lib/notes.md')]).toEqual([linksTo(['docs/owls.md']), GATHERED['lib/notes.md']])
})

test('a baseline that is made with the history fits a clone without it', async () => {
  const origin = enterOld(GATHERED)
  await check([], { baseline: 'old.json', updateBaseline: true })
  commit()
  expect(await check([], { baseline: 'old.json' })).toMatchObject({ problems: [], known: 8, notices: [] })
  enter({})
  git('clone', '--quiet', '--depth=1', `file://${origin}`, '.')
  expect(await check([], { baseline: 'old.json' })).toMatchObject({ problems: [], known: 8, notices: [] })
})

test('--since names the links that were sound, and can no longer be checked', async () => {
  enterRepository(nextWith('/feed.xml'))
  rmSync('content/docs/owls.md')
  writeFiles('.', { 'routes.js': 'serve("/docs/owls")' })
  const { problems, notices } = await check([], { since: 'HEAD' })
  expect(problems).toEqual([])
  expect(notices).toContainEqual({
    code: 'NO_LONGER_CHECKED',
    message:
      'The change may have broken 1 link that can no longer be checked: content/docs/z.md:1 /docs/owls',
  })
})

test('--since reports them if the change deleted their page and touched no program', async () => {
  enterRepository({ ...nextWith(), 'sidebar.json': '["/docs/owls"]' })
  rmSync('content/docs/owls.md')
  expect(await verdicts()).toEqual({ dead: [], unknown: ['/docs/owls'] })
  expect(await check([], { since: 'HEAD' })).toMatchObject({
    problems: [
      { code: 'MISSING_FILE', link: '/docs/owls', message: 'The change took away content/docs/owls.md' },
    ],
    known: 0,
    unchecked: 0,
    uncheckedLinks: [],
  })
})

test.each([{ 'redirects.yml': '/docs/owls: /docs/hawks' }, { 'redirects.js': 'moved("/docs/owls")' }])(
  'but not if their address may be redirected, as by %o',
  async (redirects) => {
    enterRepository({ ...nextWith(), ...redirects })
    rmSync('content/docs/owls.md')
    expect(await verdicts([], { since: 'HEAD' })).toEqual({ dead: [], unknown: ['/docs/owls'] })
  },
)

test.each(["{ '/docs/old': '/docs/owls' }", "{ destination: '/docs/owls' }"])(
  'the target of a redirect is not redirected, as in %s',
  async (rule) => {
    enterRepository({ ...nextWith(), 'next.config.js': `moved = ${rule}` })
    rmSync('content/docs/owls.md')
    expect(await verdicts([], { since: 'HEAD' })).toEqual({ dead: ['/docs/owls'], unknown: [] })
  },
)

test('--since reports a link to a deleted page, though that had the same line with a dead link', async () => {
  enterRepository({ 'README.md': linksTo(['zh/README.md']), 'zh/README.md': linksTo(['zh/README.md']) })
  rmSync('zh/README.md')
  expect(await verdicts([], { since: 'HEAD' })).toEqual({ dead: ['zh/README.md'], unknown: [] })
})

test('--since reports the entries of the navigation that lost their pages too, though pictures moved with them', async () => {
  enterRepository({
    'mkdocs.yml': 'nav: [index.md, birds/owls.md]\nplugins: [own]',
    ...pages('docs/*.md', ['index', 'birds/owls']),
    'docs/birds/owl.png': '',
  })
  git('mv', 'docs/birds', 'docs/fowl')
  expect(await verdicts()).toEqual({ dead: [], unknown: ['birds/owls.md'] })
  expect(await verdicts([], { since: 'HEAD' })).toEqual({ dead: ['birds/owls.md'], unknown: [] })
})

describe('--since infers no route to a folder from the links that its new name broke', () => {
  const links = spelled('/docs/birds/*')
  const siteWith = (folder) => ({
    ...nextWith(...links),
    ...Object.fromEntries(BIRDS.map((name) => [`content/docs/${folder}/${name}.md`, prose(name)])),
    [`content/docs/${folder}/meta.json`]: '{}',
  })

  test('and reports them, though its settings moved with it', async () => {
    enterRepository(siteWith('birds'))
    git('mv', 'content/docs/birds', 'content/docs/fowl')
    expect(await verdicts([], { since: 'HEAD' })).toEqual({ dead: links, unknown: [] })
  })

  test('but another number is no new name', async () => {
    enterRepository(siteWith('1-birds'))
    git('mv', 'content/docs/1-birds', 'content/docs/2-birds')
    expect(await verdicts([], { since: 'HEAD' })).toEqual({ dead: [], unknown: [] })
  })
})

test('--since reports a link whose heading the change reworded, though a template writes a part of the page', async () => {
  const pageWith = (...headings) =>
    `${spelled('## *', headings).join('\n')}\n\nOn diet.\n\n{% include "part.njk" %}`
  enterRepository({
    ...nextWith('/docs/owls#diet', '/docs/owls#nest'),
    'content/docs/owls.md': pageWith('Diet', 'Nest'),
  })
  writeFiles('.', { 'content/docs/owls.md': pageWith('Prey', 'Nest') })
  expect(await verdicts()).toEqual({ dead: [], unknown: ['/docs/owls#diet'] })
  expect(await verdicts([], { since: 'HEAD' })).toEqual({ dead: ['/docs/owls#diet'], unknown: [] })
})

test('a shallow clone of over a month says that more history may tell more', async () => {
  const origin = enterOld(GATHERED, () => {})
  enter({})
  git('clone', '--quiet', '--depth=2', `file://${origin}`, '.')
  expect(await verdicts()).toEqual(ALL_UNKNOWN)
  expect((await check()).notices).toEqual([
    { code: 'HISTORY_CUT_SHORT', message: expect.stringMatching(/shallow.* 8 old unchecked links /) },
  ])
})

describe('without history, a site that loses a third of its paths', () => {
  const named = (start, count) => Array.from({ length: count }, (_, at) => `${start}${at}.md`)
  const siteOf = (config, dead, sound) => ({
    ...config,
    ...pages('*', named('bird', sound)),
    'index.md': linksTo([...named('gone', dead), ...named('bird', sound)]),
  })
  const countsOf = async (options) => Object.values(await verdicts([], options)).map(({ length }) => length)

  test('is taken to be misread, if its generator is not wholly known', async () => {
    for (const config of [WITH_PLUGIN, { 'retype.yml': '' }]) {
      enter(siteOf(config, 20, 40))
      expect(await countsOf()).toEqual([0, 20])
    }
  })

  test('unless they are few, its generator is known or named, or a change broke them', async () => {
    for (const [files, dead, options] of [
      [siteOf(WITH_PLUGIN, 19, 0), 19],
      [siteOf(WITH_PLUGIN, 20, 50), 20],
      [siteOf({ 'conf.py': 'extensions = ["myst_parser"]' }, 20, 40), 20],
      [siteOf(WITH_PLUGIN, 20, 40), 20, { flavor: 'sphinx' }],
    ]) {
      enter(files)
      expect(await countsOf(options)).toEqual([dead, 0])
    }
    enterRepository(siteOf(WITH_PLUGIN, 0, 60))
    for (const name of named('bird', 20)) rmSync(name)
    expect(await countsOf({ since: 'HEAD' })).toEqual([20, 0])
  })
})

test('a shallow clone reports them, and says what it lacks', async () => {
  const origin = enterOld(GATHERED)
  enter({})
  git('clone', '--quiet', '--depth=1', `file://${origin}`, '.')
  expect(await verdicts()).toEqual(ALL_DEAD)
  expect((await check()).notices).toEqual([
    { code: 'HISTORY_CUT_SHORT', message: expect.stringMatching(/ 8 dead links .*shallow/) },
  ])
  git('fetch', '--quiet', '--unshallow')
  expect(await verdicts()).toEqual(ALL_UNKNOWN)
})

test('a clone that lacks a large old file still tells old links from new ones', async () => {
  enterOld({ ...GATHERED, 'data.json': prose('data') })
  const [, folder, name] = /(..)(\w+)/.exec(git('rev-parse', 'HEAD:data.json'))
  rmSync(`.git/objects/${folder}/${name}`)
  rmSync('data.json')
  writeFiles('.', { 'a.md': `${linksTo(['gone.md', 'docs/owls.md'])}\n\n${prose('other')}` })
  expect(await verdicts()).toEqual({ ...ALL_UNKNOWN, dead: ['gone.md'] })
})

test('a clone that lacks the old folders reports them, and says so', async () => {
  on('2020-01-01')
  enterRepository(GATHERED)
  const [, folder, name] = /(..)(\w+)/.exec(git('rev-parse', 'HEAD^{tree}'))
  on('2020-02-01')
  commit({ 'a.md': '' })
  rmSync(`.git/objects/${folder}/${name}`)
  expect(await verdicts()).toEqual(ALL_DEAD)
  expect((await check()).notices).toEqual([
    { code: 'HISTORY_NOT_READ', message: expect.stringMatching(/ 8 dead links .* git cannot read/) },
  ])
})
