import type { Problem, Report } from '../types.js'
import { placeOf, sentenceOf, summaryOf } from './text.js'

/** XML cannot hold most control characters even as references, so they are spelled as in a URL. */
const asXml = (text: string): string =>
  text
    .toWellFormed()
    .replace(/[\0-\x1f\ufffe\uffff]/g, encodeURIComponent)
    .replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`)

function caseOf(problem: Problem): string {
  const { file, line, link, code, message } = problem
  const name = asXml(`${placeOf(problem)} ${link}`.trim())
  const failure = `<failure type="${code}" message="${asXml(message)}">${asXml(sentenceOf(problem))}</failure>`
  return `    <testcase classname="${asXml(file)}" name="${name}" file="${asXml(file)}" line="${line}">${failure}</testcase>`
}

/** A failed case for each problem. A sound site has one case that passes, since an empty report counts as an error. */
export function junit(report: Report): string[] {
  const { problems } = report
  const counts = `tests="${problems.length || 1}" failures="${problems.length}" errors="0"`
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="hpurl check" ${counts}>`,
    `  <testsuite name="links" ${counts}>`,
    ...(problems.length > 0 ? problems.map(caseOf) : ['    <testcase classname="links" name="every link"/>']),
    `    <system-out>${asXml(summaryOf(report))}</system-out>`,
    '  </testsuite>',
    '</testsuites>',
  ]
}
