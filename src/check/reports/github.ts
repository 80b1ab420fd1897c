// GitHub Actions' workflow commands.
import { resolve } from 'node:path'
import type { Report } from '../types.js'
import { pathBetween } from '../workspace/paths.js'
import { sentenceOf, summaryOf } from './text.js'

const asData = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent)
const asProperty = (text: string): string => text.replace(/[%\r\n:,]/g, encodeURIComponent)

/** GitHub wants a path in the repository, also from a step that runs in one of its folders. */
const inWorkspace = (file: string, workspace = process.env.GITHUB_WORKSPACE): string =>
  workspace ? pathBetween(workspace, resolve(file)) : file

export const github = (report: Report): string[] => [
  ...report.problems.map((problem) => {
    const { file, line, column, code } = problem
    return `::error file=${asProperty(inWorkspace(file))},line=${line},col=${column},title=${code}::${asData(sentenceOf(problem))}`
  }),
  summaryOf(report),
]
