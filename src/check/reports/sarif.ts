// Static Analysis Results Interchange Format, version 2.1.0, as GitHub's code scanning takes it.
import { resolve } from 'node:path'
import type { Notice, Problem, ProblemCode, Report, UncheckedLink } from '../types.js'
import { counted, withCommas } from '../wording.js'
import { pathBetween } from '../workspace/paths.js'
import { repositoryOf } from '../workspace/sources.js'
import { type ReportOptions, sentenceOf } from './text.js'

/** GitHub refuses a run with more. */
const MAX_RESULTS = 25_000

type RuleId = ProblemCode | 'UNCHECKED'

/** What each rule finds, and the way out. */
const RULES: Partial<Record<RuleId, [string, string]>> = {
  MISSING_FILE: ['The link leads to no file or page', 'Point it at where the page is now, or remove it.'],
  MISSING_TARGET: [
    'The target lacks what the fragment names',
    'Use the id that the heading or element has now.',
  ],
  MISSING_DEFINITION: [
    'A reference has no definition',
    'Spell its label as the definition does, or define it.',
  ],
  MALFORMED_FRAGMENT: [
    "The fragment breaks its convention's grammar",
    'hpurl explain says what the convention expects.',
  ],
  WRONG_CASE: ['The name has other capitals or accents than the file', 'hpurl check --fix respells it.'],
  TARGET_REMOVED: ['A page or an anchor that was published is gone', 'Restore it, or redirect its address.'],
  BAD_DOCUMENT: ['A file cannot be read', 'Mend the file, or leave it out with --exclude.'],
  UNCHECKED: ['The files do not tell whether the link works', 'Check the built site.'],
}
const SIGNED: [string, string] = [
  'A link fails its signature or digest',
  'Make the link anew, or pass its key with --key.',
]

/** In a message, brackets make a link and braces a placeholder (sections 3.11.5 and 3.11.6). */
const asMessage = (text: string) => ({ text: text.replace(/[\\[\]]/g, '\\$&').replace(/[{}]/g, '$&$&') })

function ruleOf(id: RuleId) {
  const [finding, advice] = RULES[id] ?? SIGNED
  return {
    id,
    shortDescription: { text: finding },
    fullDescription: { text: `${finding}.` },
    help: { text: advice },
  }
}

function resultOf(use: Problem | UncheckedLink, repository: string) {
  const uri = pathBetween(repository, resolve(use.file))
    .toWellFormed()
    .split('/')
    .map(encodeURIComponent)
    .join('/')
  const region = { startLine: use.line, startColumn: use.column }
  const locations = [{ physicalLocation: { artifactLocation: { uri }, region } }]
  const { link } = use
  return 'reason' in use
    ? {
        ruleId: 'UNCHECKED' as const,
        level: 'note',
        message: asMessage(`${link}: ${use.reason}`),
        locations,
        properties: { link },
      }
    : {
        ruleId: use.code,
        level: 'error',
        message: asMessage(sentenceOf(use)),
        locations,
        properties: { link, suggestion: use.suggestion },
      }
}

export function sarif(report: Report, { listUnchecked }: ReportOptions = {}): string[] {
  const { files, links, unchecked, flavors } = report
  const repository = repositoryOf(process.cwd()) ?? process.cwd()
  const uses = [...report.problems, ...(listUnchecked ? report.uncheckedLinks : [])]
  const results = uses.slice(0, MAX_RESULTS).map((use) => resultOf(use, repository))
  const notices: Notice[] = [...report.notices]
  if (uses.length > MAX_RESULTS)
    notices.push({
      code: 'RESULTS_LEFT_OUT',
      message: `Left out: ${counted(uses.length - MAX_RESULTS, 'result')}, since a run may hold ${withCommas(MAX_RESULTS)}. --format json lists them all`,
    })
  const toolExecutionNotifications = notices.map(({ code, message }) => ({
    level: 'note',
    descriptor: { id: code },
    message: asMessage(message),
  }))
  const run = {
    tool: { driver: { name: 'hpurl', rules: [...new Set(results.map(({ ruleId }) => ruleId))].map(ruleOf) } },
    invocations: [{ executionSuccessful: true, toolExecutionNotifications }],
    columnKind: 'utf16CodeUnits',
    results,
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
