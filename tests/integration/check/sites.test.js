// Three real sites, as Debian 12 has them.
import { readdirSync, readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { expect, test } from 'vitest'
import { check } from '../../../dist/check/index.js'
import { SITES, siteFolder } from '../../../scripts/tools.js'
import { byParse5, byScanner } from '../../support/parse5-findings.js'

const LONG = { timeout: 900_000 }

async function badTargets(site) {
  const { problems } = await check([siteFolder(site)])
  const targetsOf = (wanted) =>
    [...new Set(problems.filter(({ code }) => code === wanted).map(({ message }) => message))].sort()
  expect(problems.filter(({ code }) => !code.startsWith('MISSING_'))).toEqual([])
  return { problems, files: targetsOf('MISSING_FILE'), fragments: targetsOf('MISSING_TARGET') }
}

test('PostgreSQL has one address without mailto:, on every page', LONG, async () => {
  const { problems, files, fragments } = await badTargets('postgresql-doc-15')
  expect([files.map((message) => basename(message)), fragments]).toEqual([
    ['pgsql-docs@lists.postgresql.org does not exist'],
    [],
  ])
  expect(problems).toHaveLength(
    readdirSync(siteFolder('postgresql-doc-15')).filter((name) => name.endsWith('.html')).length,
  )
})

test('Python lacks three files and two fragments', LONG, async () => {
  const { files, fragments } = await badTargets('python3.11-doc')
  expect([...files, ...fragments].map((message) => basename(message))).toEqual([
    'jquery.js is a symbolic link that leads to no file',
    'underscore.js is a symbolic link that leads to no file',
    'changelog.html does not exist',
    'glossary.html has no #index-19',
    'glossary.html has no #index-20',
  ])
})

test("Rust's line ranges and redirects are no problems", LONG, async () => {
  const { problems, files } = await badTargets('rust-doc')
  expect([files.length, problems.filter(({ code }) => code === 'MISSING_TARGET').length]).toEqual([79, 26])
})

test.for(SITES)('the scanner agrees with parse5 on every page of %s', LONG, (site) => {
  const folder = siteFolder(site)
  const pages = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.html'))
  const differing = pages.filter((name) => {
    const html = readFileSync(join(folder, name), 'utf8')
    return JSON.stringify(byScanner(html)) !== JSON.stringify(byParse5(html))
  })
  expect([pages.length > 500, differing]).toEqual([true, []])
})
