// GitHub Actions' workflow commands.
import { resolve } from 'node:path'
import type { Report } from '../types.js'
import { pathBetween } from '../workspace/paths.js'
import { asPlainLine, type ReportOptions, sentenceOf, summaryOf, uncheckedLines } from './text.js'

const asData = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent)
const asProperty = (text: string): string => text.replace(/[%\r\n:,]/g, encodeURIComponent)

/** GitHub wants a path in the repository, also from a step that runs in one of its folders. */
const inWorkspace = (file: string, workspace = process.env.GITHUB_WORKSPACE): string =>
  workspace ? pathBetween(workspace, resolve(file)) : file

export function* github(report: Report, options: ReportOptions = {}): Generator<string> {
  for (const problem of report.problems) {
    const { file, line, column, code } = problem
    yield `::error file=${asProperty(inWorkspace(file))},line=${line},col=${column},title=${code}::${asData(sentenceOf(problem))}`
  }
  for (const { code, message } of report.notices) yield `::notice title=${code}::${asData(message)}`
  for (const line of uncheckedLines(report.uncheckedLinks, options)) yield asPlainLine(line)
  yield summaryOf(report)
}
