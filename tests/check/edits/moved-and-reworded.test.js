// A component may make any id, so today's files alone cannot show that a link has lost its heading.
import { rmSync } from 'node:fs'
import { expect, test } from 'vitest'
import { check } from '../../../dist/check/index.js'
import { commit, enterRepository, prose, read } from '../../support/repository.js'
import { writeFiles } from '../../support/sites.js'

const page = (...headings) =>
  `<Rows />\n\n${headings.map((heading) => `## ${heading}\n\n${prose(heading === 'Nests' ? 'twigs' : 'mice')}\n`).join('')}`
const INTRO = `${prose('owls')}${prose('barns')}\n`

function enterSite(link) {
  enterRepository({
    '.vitepress/config.js': 'export default {}',
    'Rows.vue': '<tr :id="row.key" />',
    'rows.toml': 'diet = ""\nwings = ""',
    'a.md': `[x](${link})`,
    'b.md': INTRO + page('Diet', 'Nests'),
  })
}

function moveAs(text) {
  rmSync('b.md')
  writeFiles('.', { 'sub/b.md': INTRO + text })
}

const problemsOf = async (options) =>
  (await check([], options)).problems.map(({ file, link, message }) => `${file} ${link}: ${message}`)

test('--since reports a lost heading though its page has moved and the link was respelled', async () => {
  enterSite('b.md#diet')
  commit({ 'b.md': `${INTRO}${page('Diet', 'Nests')}[y](#diet)` })
  moveAs(`${page('Food', 'Nests')}[y](#diet)`)
  writeFiles('.', { 'a.md': '[x](sub/b.md#diet) [z](sub/b.md#wings)' })
  expect(await problemsOf()).toEqual([])
  expect(await problemsOf({ since: 'HEAD' })).toEqual([
    'a.md sub/b.md#diet: The change took #diet out of sub/b.md',
    'sub/b.md #diet: The change took #diet out of sub/b.md',
  ])
})

test('--fix --since mends the link that --since reports', async () => {
  enterSite('b.md#diet')
  writeFiles('.', { 'b.md': INTRO + page('Food', 'Nests') })
  expect([await problemsOf({ fix: true }), read('a.md')]).toEqual([[], '[x](b.md#diet)'])
  expect([await problemsOf({ fix: true, since: 'HEAD' }), read('a.md')]).toEqual([[], '[x](b.md#food)'])
})

test.each([undefined, 'HEAD'])('--fix mends the path and the fragment together (since %s)', async (since) => {
  enterSite('b.md#diet')
  moveAs(page('Food', 'Nests'))
  const { problems, fixed } = await check([], { fix: true, since })
  expect([problems, read('a.md')]).toEqual([[], '[x](sub/b.md#food)'])
  expect(fixed.map(({ proof }) => proof)).toEqual([expect.stringMatching(/renamed b.md.*reworded "Diet"/)])
})

test('--fix leaves a link to a removed section a problem, where a new path would hide it', async () => {
  enterSite('b.md#diet')
  moveAs(page('Nests'))
  expect([await problemsOf({ fix: true }), read('a.md')]).toEqual([
    ['a.md b.md#diet: b.md does not exist'],
    '[x](b.md#diet)',
  ])
})

test("--fix mends the path of a link to a component's id", async () => {
  enterSite('b.md#wings')
  moveAs(page('Food', 'Nests'))
  expect([await problemsOf({ fix: true }), read('a.md')]).toEqual([[], '[x](sub/b.md#wings)'])
})
