// Static Analysis Results Interchange Format, version 2.1.0.
import type { Problem, Report } from '../types.js'
import { sentenceOf } from './text.js'

/** In a message, brackets make a link and braces a placeholder (sections 3.11.5 and 3.11.6). */
const asPlainText = (text: string): string => text.replace(/[\\[\]]/g, '\\$&').replace(/[{}]/g, '$&$&')

const resultOf = (problem: Problem) => ({
  ruleId: problem.code,
  level: 'error',
  message: { text: asPlainText(sentenceOf(problem)) },
  locations: [
    {
      physicalLocation: {
        artifactLocation: { uri: problem.file.toWellFormed().split('/').map(encodeURIComponent).join('/') },
        region: { startLine: problem.line, startColumn: problem.column },
      },
    },
  ],
  properties: { link: problem.link, suggestion: problem.suggestion },
})

export function sarif({ problems, ...counts }: Report): string[] {
  const rules = [...new Set(problems.map(({ code }) => code))].map((id) => ({ id }))
  const { files, links, unchecked, flavors } = counts
  const run = {
    tool: { driver: { name: 'hpurl', rules } },
    columnKind: 'utf16CodeUnits',
    results: problems.map(resultOf),
    properties: { files, links, unchecked, flavors },
  }
  return [
    JSON.stringify({
      $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
      version: '2.1.0',
      runs: [run],
    }),
  ]
}
