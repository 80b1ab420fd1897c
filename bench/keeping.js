// `--since` and `move` as whole processes, beside a plain check of the same repository of 2,000 Markdown files.
import { execFileSync, spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, posix } from 'node:path'
import { fileURLToPath } from 'node:url'
import { median } from './measure.js'
import { TABLES } from './report.js'

const MAIN = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url))
const [FOLDERS, PAGES, SECTIONS, ROUNDS] = [40, 2000, 6, 6]
// Extra certificates would only slow the start of Node.
const { NODE_EXTRA_CA_CERTS: _, ...env } = process.env

const PROSE = `The \`reader\` takes **each line** in turn, and hands it on once it is whole. A line that is too long is
refused, with its number, and the lines after it are read as if it had not been there. Nothing is kept in between.`
const CODE = '```js\nconst reader = open(path, { encoding })\nfor (const line of reader) count(line)\n```'

const pathOf = (page) => `docs/part-${page % FOLDERS}/page-${page}.md`

/** About 4 KB and 18 links: within the folder, across the site, and to the outside. One page in ten has an old fault. */
function textOf(page) {
  const linkTo = (other, section) =>
    `[a page](${posix.relative(dirname(pathOf(page)), pathOf(other % PAGES))}#section-${section})`
  const sections = Array.from({ length: SECTIONS }, (_, section) => {
    const near = linkTo(page + FOLDERS * (section + 1), section)
    const second =
      section < 2 ? linkTo(page * 7 + section * 13 + 1, section) : `[above](#section-${section - 1})`
    const links = `See ${near}, ${second} and [the standard](https://example.com/${page}/${section}).`
    return `## Section ${section}\n\n${PROSE}\n\n${links}\n\n${CODE}\n\n${PROSE}\n`
  })
  return `# Page ${page}\n\n${sections.join('\n')}${page % 10 === 0 ? `\n[old](gone-${page}.md)\n` : ''}`
}

/** After its commit, twenty pages have a heading reworded. */
export function writeRepository(folder) {
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=bench', '-c', 'user.email=bench@example.com', ...args], {
      cwd: folder,
    })
  for (let page = 0; page < PAGES; page++) {
    mkdirSync(join(folder, dirname(pathOf(page))), { recursive: true })
    writeFileSync(join(folder, pathOf(page)), textOf(page))
  }
  git('init', '--quiet')
  git('add', '.')
  git('commit', '--quiet', '--message=pages')
  for (let page = 1; page < PAGES; page += 100)
    writeFileSync(join(folder, pathOf(page)), textOf(page).replace('## Section 1', '## Reworded'))
}

function timed(args, status, cwd) {
  const start = performance.now()
  const run = spawnSync(process.execPath, [MAIN, ...args], { cwd, env, maxBuffer: 2 ** 28 })
  if (run.status !== status) throw new Error(`hpurl ${args.join(' ')} failed: ${run.stdout}${run.stderr}`)
  return performance.now() - start
}

export function keeping() {
  const folder = mkdtempSync(join(tmpdir(), 'hpurl-bench-'))
  const thereAndBack =
    (...ends) =>
    (round) =>
      timed(['move', ...(round % 2 ? ends.toReversed() : ends)], 0, folder)
  const works = {
    plain: () => timed(['check'], 1, folder),
    '`--since`, with 200 old faults and 20 changed files': () =>
      timed(['check', '--since', 'HEAD'], 1, folder),
    '`move` of a file': thereAndBack(pathOf(2), 'docs/moved.md'),
    '`move` of a folder of 50 files': thereAndBack('docs/part-3', 'docs/moved/part-3'),
  }
  try {
    writeRepository(folder)
    const times = Object.fromEntries(Object.keys(works).map((work) => [work, []]))
    for (let round = 0; round < ROUNDS; round++)
      for (const [work, run] of Object.entries(works)) times[work].push(run(round))
    const { plain, ...others } = times
    return Object.entries(others).map(([work, own]) => ({ work, ratio: median(own) / median(plain) }))
  } finally {
    rmSync(folder, { recursive: true })
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) console.log(TABLES.keeping(keeping()))
