import { check } from '../../check/check.js'
import { CONFIG_FILE, readConfig, type Settings } from '../../check/config.js'
import { FORMATS, type FormatName } from '../../check/reports/formats.js'
import type { CheckOptions, Report } from '../../check/types.js'
import { FAILED, Failure } from '../failure.js'
import { safeLine, safeLink, write } from '../io/terminal.js'
import { flag, operand, repeatable, type Usage, wholeNumber } from '../usage.js'

const QUIET_START = 500
const PROGRESS_INTERVAL = 100
const CLEAR_LINE = '\r\x1b[K'

export const usage: Usage = {
  summary: 'check every link and fragment in a site or repository, offline',
  takes: [
    operand('[paths...]', 'files and folders; by default the working folder'),
    flag('--root <dir>', 'where "/" leads; nothing outside it is read'),
    flag('--site <url>', "the root's address, to check absolute links to it"),
    flag('--flavor <name>', 'github, gitlab, docusaurus, mkdocs, vitepress, hugo or mdbook'),
    repeatable('--ignore <pattern>', 'leave out links and files: text with *, or a regular expression'),
    repeatable('--key <key>', 'verify signed links with this public key or key file'),
    flag('--against <dir>', 'report the pages and anchors of this published site that are gone'),
    flag('--fix', 'rewrite the links for which exactly one target is right'),
    flag('--list-external', 'print the outside links, and the report on standard error'),
    flag('--clean-urls', 'the host serves page.html for "page"'),
    flag('--format <name>', 'text, json, github, sarif or junit'),
    wholeNumber('--jobs <count>', 'the most threads to use'),
    flag('--config <file>', `settings under the flags' names; by default ${CONFIG_FILE}`),
  ],
  examples: [
    'hpurl check',
    'hpurl check dist --site https://example.com/docs/ --against published',
    "hpurl check docs --ignore 'drafts/' --fix",
  ],
}

/** A count on standard error, if that is a terminal and the work takes a while. */
function progress(): { show: CheckOptions['onProgress']; clear(): void } {
  let due = performance.now() + QUIET_START
  let isShown = false
  function show(done: number, total: number): void {
    if (performance.now() < due) return
    process.stderr.write(`${CLEAR_LINE}${done.toLocaleString('en')} of ${total.toLocaleString('en')} files`)
    due = performance.now() + PROGRESS_INTERVAL
    isShown = true
  }
  return {
    show: process.stderr.isTTY ? show : undefined,
    clear: () => isShown && process.stderr.write(CLEAR_LINE),
  }
}

const joined = (lines: string[]): string => lines.map((line) => `${safeLine(line)}\n`).join('')

async function printReport(report: Report, format: FormatName): Promise<void> {
  const output = joined(FORMATS[format](report))
  if (!report.external || format === 'json') return write(output)
  await write(joined(report.external.map(safeLink)))
  process.stderr.write(output)
}

export async function run(
  given: string[],
  { config, ...flags }: Settings & { config?: string },
): Promise<void> {
  const saved = readConfig(config)
  const { paths, key, format = 'text', ...options } = { ...saved, ...flags }
  if (!Object.hasOwn(FORMATS, format))
    throw new Failure(`There is no format "${format}"; there are ${Object.keys(FORMATS).join(', ')}`)

  const { show, clear } = progress()
  const report = await check(given.length > 0 ? given : paths, {
    ...(options as CheckOptions),
    ignore: [...(saved.ignore ?? []), ...(flags.ignore ?? [])],
    key: key && (await (await import('../io/public-keys.js')).readTrustedKeys(key)),
    onProgress: show,
  }).finally(clear)

  if (report.files === 0 && report.problems.length === 0)
    throw new Failure(
      'No file was checked: there is no HTML, Markdown, SVG, notebook or $ref that is not ignored',
    )
  if (report.problems.length > 0) process.exitCode = FAILED
  await printReport(report, format as FormatName)
}
