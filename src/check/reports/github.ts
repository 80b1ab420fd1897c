// GitHub Actions' workflow commands.
import type { Report } from '../types.js'
import { sentenceOf, summaryOf } from './text.js'

const asData = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent)
const asProperty = (text: string): string => text.replace(/[%\r\n:,]/g, encodeURIComponent)

export const github = (report: Report): string[] => [
  ...report.problems.map((problem) => {
    const { file, line, column, code } = problem
    return `::error file=${asProperty(file)},line=${line},col=${column},title=${code}::${asData(sentenceOf(problem))}`
  }),
  summaryOf(report),
]
