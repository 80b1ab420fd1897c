import { check } from '../../check/check.js'
import { CONFIG_FILE, readConfig, type Settings } from '../../check/config.js'
import { FORMATS, type Format, type FormatName } from '../../check/reports/formats.js'
import type { CheckOptions, Report } from '../../check/types.js'
import { FAILED, Failure, WRONG_CALL } from '../failure.js'
import { safeLine, safeLink, warn, write } from '../io/terminal.js'
import { flag, operand, repeatable, type Usage, wholeNumber } from '../usage.js'

const QUIET_START = 500
const PROGRESS_INTERVAL = 100
const CHUNK_LENGTH = 65_536
const CLEAR_LINE = '\r\x1b[K'

export const usage: Usage = {
  summary: 'check every link and fragment in a site or repository, offline',
  takes: [
    operand('[paths...]', 'files and folders; by default the working folder'),
    flag('--root <dir>', 'where "/" leads; nothing outside it is read'),
    flag('--site <url>', "the root's address, to check absolute links to it"),
    flag('--flavor <name>', 'the generator or host, such as mkdocs or gitlab, if no configuration shows it'),
    repeatable('--ignore <pattern>', 'leave out links and files: text with *, or a regular expression'),
    repeatable('--exclude <pattern>', 'leave out files and folders, as .gitignore does'),
    repeatable('--key <key>', 'verify signed links with this public key or key file'),
    flag('--against <dir>', 'report the pages and anchors of this published site that are gone'),
    flag('--since <ref>', 'report only what was no problem at this git commit'),
    flag('--baseline <file>', 'report only what is not in this file of old faults'),
    flag('--update-baseline', 'write the present problems to the baseline'),
    flag('--fix', 'rewrite the links for which exactly one target is right'),
    flag('--dry-run', 'with --fix: change nothing, and print a diff that git apply takes'),
    flag('--list-external', 'print the outside links, and the report on standard error'),
    flag('--list-unchecked', 'name each link that cannot be judged, with the reason'),
    flag('--clean-urls', 'the host serves page.html for "page"'),
    flag('--format <name>', 'text, json, github, sarif or junit'),
    wholeNumber('--jobs <count>', 'the most threads to use'),
    flag('--config <file>', `settings under the flags' names; by default ${CONFIG_FILE}`),
  ],
  examples: [
    'hpurl check',
    'hpurl check --since origin/main',
    'hpurl check dist --site https://example.com/docs/ --against published',
    "hpurl check docs --ignore 'drafts/' --fix",
  ],
}

/** A count on standard error, if that is a terminal and the work takes a while. */
function progress(): { show: CheckOptions['onProgress']; clear(): void } {
  let due = Date.now() + QUIET_START
  let isShown = false
  function show(done: number, total: number): void {
    // Node makes the stream when it is first named, which a short run is spared.
    if (Date.now() < due || !process.stderr.isTTY) return
    process.stderr.write(`${CLEAR_LINE}${done.toLocaleString('en')} of ${total.toLocaleString('en')} files`)
    due = Date.now() + PROGRESS_INTERVAL
    isShown = true
  }
  return {
    show,
    clear: () => isShown && process.stderr.write(CLEAR_LINE),
  }
}

/** The report in parts, so that none of any size is ever held as one text. */
function* chunksOf(
  report: Report,
  { pieces, isOneLine }: Format,
  listUnchecked: boolean | undefined,
): Generator<string> {
  let chunk = ''
  for (const piece of pieces(report, { listUnchecked })) {
    chunk += isOneLine ? safeLine(piece) : `${safeLine(piece)}\n`
    if (chunk.length < CHUNK_LENGTH) continue
    yield chunk
    chunk = ''
  }
  yield isOneLine ? `${chunk}\n` : chunk
}

async function printReport(
  report: Report,
  format: FormatName,
  listUnchecked: boolean | undefined,
): Promise<void> {
  // What is meant for a pipe takes standard output, unless JSON holds it.
  const { external, diff } = format === 'json' ? {} : report
  if (external) await write(external.map((link) => `${safeLink(link)}\n`).join(''))
  if (diff) await write(diff)
  for (const chunk of chunksOf(report, FORMATS[format], listUnchecked)) {
    if (external || diff !== undefined) process.stderr.write(chunk)
    else await write(chunk)
  }
}

/** A run that checked nothing must not pass for a sound site. A hook may well name only pictures, though. */
function refuseEmpty({ files, problems, notices }: Report): void {
  if (files > 0 || problems.length > 0 || notices.some(({ code }) => code === 'SKIPPED')) return
  const cause = 'No file was checked: there is no HTML, Markdown, SVG, notebook or $ref that is not ignored'
  throw new Failure([cause, ...notices.map(({ message }) => message)].join('. '))
}

export async function run(
  given: string[],
  { config, ...flags }: Settings & { config?: string },
): Promise<void> {
  const saved = readConfig(config)
  const { paths, key, format = 'text', listUnchecked, ...options } = { ...saved, ...flags }
  if (!Object.hasOwn(FORMATS, format))
    throw new Failure(`There is no format "${format}"; there are ${Object.keys(FORMATS).join(', ')}`)

  const { show, clear } = progress()
  const report = await check(given.length > 0 ? given : paths, {
    ...(options as CheckOptions),
    ignore: [...(saved.ignore ?? []), ...(flags.ignore ?? [])],
    exclude: [...(saved.exclude ?? []), ...(flags.exclude ?? [])],
    key: key && (await (await import('../io/public-keys.js')).readTrustedKeys(key)),
    onProgress: show,
  }).finally(clear)

  refuseEmpty(report)
  if (report.problems.length > 0 || report.diff) process.exitCode = FAILED
  if (report.unwritten) process.exitCode = WRONG_CALL
  await printReport(report, format as FormatName, listUnchecked)
  for (const { message } of report.unwritten ?? []) warn(`WRITE_FAILED: ${message}`)
}
