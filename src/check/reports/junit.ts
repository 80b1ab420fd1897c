import type { Problem, Report, UncheckedLink } from '../types.js'
import { placeOf, type ReportOptions, sentenceOf, summaryOf } from './text.js'

/** XML cannot hold most control characters even as references, so they are spelled as in a URL. */
const asXml = (text: string): string =>
  text
    .toWellFormed()
    .replace(/[\0-\x1f\ufffe\uffff]/g, encodeURIComponent)
    .replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`)

const outcomeOf = (use: Problem | UncheckedLink): string =>
  'reason' in use
    ? `<skipped message="${asXml(use.reason)}"/>`
    : `<failure type="${use.code}" message="${asXml(use.message)}">${asXml(sentenceOf(use))}</failure>`

/** GitLab merges the cases that have one class and name, so a repeated name gets a number. */
function* casesOf(uses: (Problem | UncheckedLink)[]): Generator<string> {
  let names = { file: '', counts: new Map<string, number>() }
  for (const use of uses) {
    const { file, line, link } = use
    if (names.file !== file) names = { file, counts: new Map() }
    const name = `${placeOf(use)} ${link}`.trim()
    const count = (names.counts.get(name) ?? 0) + 1
    names.counts.set(name, count)
    const unique = asXml(count > 1 ? `${name} (${count})` : name)
    yield `    <testcase classname="${asXml(file)}" name="${unique}" file="${asXml(file)}" line="${line}">${outcomeOf(use)}</testcase>`
  }
}

/** A failed case for each problem. A sound site has one case that passes, since an empty report counts as an error. */
export function* junit(report: Report, { listUnchecked }: ReportOptions = {}): Generator<string> {
  const { problems, notices } = report
  const skipped = listUnchecked ? report.uncheckedLinks : []
  const counts = `tests="${(problems.length || 1) + skipped.length}" failures="${problems.length}" errors="0"`
  const output = [...notices.map(({ code, message }) => `${code} ${message}`), summaryOf(report)]
  yield '<?xml version="1.0" encoding="UTF-8"?>'
  yield `<testsuites name="hpurl check" ${counts}>`
  yield `  <testsuite name="links" ${counts}${listUnchecked ? ` skipped="${skipped.length}"` : ''}>`
  if (problems.length === 0) yield '    <testcase classname="links" name="every link"/>'
  yield* casesOf(problems)
  yield* casesOf(skipped)
  yield `    <system-out>${output.map(asXml).join('&#10;')}</system-out>`
  yield '  </testsuite>'
  yield '</testsuites>'
}
