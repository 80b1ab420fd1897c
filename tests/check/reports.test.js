import { expect, test } from 'vitest'
import { check } from '../../dist/check/index.js'
import { FORMATS } from '../../dist/check/reports/formats.js'
import { anchorsTo, enter, linksTo, REPOSITORY } from '../support/sites.js'

const linesOf = (format, report, options = {}) => [...FORMATS[format].pieces(report, options)]
const runOf = (report, options) => JSON.parse(linesOf('sarif', report, options).join('')).runs[0]
const UNCERTAIN = { 'index.html': anchorsTo(['#/a', '#/b']), 'a.rst': '' }

test('the text counts unchecked links by their reason, and names them on request', async () => {
  enter(UNCERTAIN)
  const report = await check()
  const heading = "UNCHECKED Only the page's script can tell what the fragment means (2 links)"
  const ending = [
    expect.stringMatching(/^NOTICE NOT_READ /),
    '',
    '2 links in 1 file (2 unchecked): 0 problems',
  ]
  expect(linesOf('text', report)).toEqual([
    heading,
    '  --list-unchecked names every unchecked link',
    ...ending,
  ])
  expect(linesOf('text', report, { listUnchecked: true })).toEqual([
    heading,
    '  index.html:1:10  #/a',
    '  index.html:2:10  #/b',
    ...ending,
  ])
})

test.each(Object.keys(FORMATS))('%s has the notices, and the unchecked links on request', async (format) => {
  enter(UNCERTAIN)
  const output = linesOf(format, await check(), { listUnchecked: true }).join('')
  for (const part of ['NOT_READ', '#/b', 'script can tell']) expect(output).toContain(part)
})

test('no line of the text is a command to a CI runner', async () => {
  enter({ '::warning::w.md': linksTo(['##[error]x']) })
  expect(linesOf('text', await check()).join('\n')).not.toMatch(/^\s*::|##\[/m)
})

test("SARIF has paths from the repository's top, and help for each rule", async () => {
  enter({ ...REPOSITORY, 'docs/a.md': linksTo(['gone.md']) })
  process.chdir('docs')
  const { results, tool } = runOf(await check())
  expect(results[0].locations[0].physicalLocation.artifactLocation.uri).toBe('docs/a.md')
  const text = { text: expect.stringMatching(/\w/) }
  expect(tool.driver.rules).toMatchObject([{ id: 'MISSING_FILE', help: text, fullDescription: text }])
})

test('SARIF stops where GitHub would refuse it, and says so', async () => {
  enter({ 'a.md': linksTo(['gone.md']) })
  const report = await check()
  const { results, invocations } = runOf({ ...report, problems: Array(25_002).fill(report.problems[0]) })
  expect(results).toHaveLength(25_000)
  expect(invocations[0].toolExecutionNotifications[0].message.text).toMatch(/^Left out: 2 results/)
})

test('no two cases of JUnit have one name', async () => {
  enter({ 'a.md': linksTo(['gone.md']) })
  const report = await check()
  const xml = linesOf('junit', { ...report, problems: Array(2).fill(report.problems[0]) }).join('')
  expect(xml.match(/(?<= name=")a\.md[^"]*/g)).toEqual(['a.md:1:5 gone.md', 'a.md:1:5 gone.md (2)'])
})
