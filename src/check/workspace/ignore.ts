import gitignore from 'ignore'
import { HpurlError, reasonOf } from '../../base/error.js'
import { invalidOption } from '../../base/options.js'
import type { CheckOptions } from '../types.js'
import type { Entry } from './entry.js'
import { shownPath } from './paths.js'

/** What no glob has, and nearly every regular expression does. */
const EXPRESSION = /[\\^$|([]|\.[*+]/

/** One pattern of `ignore`, and what it has left out so far. */
export interface Pattern {
  text: string
  links: number
  /** Files, and folders with all that is in them. */
  paths: number
}

/** Each test counts its hit for the first pattern that matches. */
export interface Ignored {
  patterns: Pattern[]
  file(entry: Entry): boolean
  link(href: string): boolean
}

function expressionOf(pattern: string | RegExp): RegExp {
  if (typeof pattern !== 'string') return new RegExp(pattern.source, pattern.flags.replace(/[gy]/g, ''))
  if (!EXPRESSION.test(pattern)) {
    const parts = pattern.split(/\*\*\/|\*+/).filter(Boolean)
    return new RegExp(parts.map((part) => part.replace(/\W/g, '\\$&')).join('.*'))
  }
  try {
    return new RegExp(pattern)
  } catch (cause) {
    throw new HpurlError('INVALID_OPTION', `Cannot ignore "${pattern}". ${reasonOf(cause)}`, { cause })
  }
}

/** Patterns as in `.gitignore`, which may start at the root or at the working folder. */
function namedBy(globs: string[]): (entry: Entry) => boolean {
  if (globs.length === 0) return () => false
  const files = gitignore({ ignorecase: false, allowRelativePaths: true }).add(
    globs.map((glob) => glob.replace(/^(!?)\.\//, '$1')),
  )
  return (entry) =>
    [entry.pathFrom(entry.root), shownPath(entry.path)].some(
      (path) => path && files.ignores(entry.kind === 'folder' ? `${path}/` : path),
    )
}

const isText = (pattern: unknown): boolean => typeof pattern === 'string' && pattern !== ''
const isGlob = (pattern: string | RegExp): pattern is string =>
  typeof pattern === 'string' && !EXPRESSION.test(pattern)

/** `exclude` names files. `ignore` is looked for in links, and names files too unless it is a regular expression. */
export function ignoredBy({ ignore = [], exclude = [] }: CheckOptions): Ignored {
  const [given, excluded] = [[ignore].flat(), [exclude].flat()]
  if (!given.every((pattern) => pattern instanceof RegExp || isText(pattern)))
    invalidOption('A pattern to ignore is some text or a regular expression')
  if (!excluded.every(isText)) invalidOption('A pattern to exclude is some text, as in .gitignore')
  const [isExcluded, isIgnored] = [namedBy(excluded), namedBy(given.filter(isGlob))]
  const patterns = given.map((pattern) => ({
    text: `${pattern}`,
    links: 0,
    paths: 0,
    expression: expressionOf(pattern),
    names: namedBy([pattern].filter(isGlob)),
  }))

  return {
    patterns,
    file(entry) {
      if (isExcluded(entry)) return true
      const pattern = isIgnored(entry) ? patterns.find(({ names }) => names(entry)) : undefined
      if (pattern) pattern.paths++
      return pattern !== undefined
    },
    link(href) {
      const pattern = patterns.find(({ expression }) => expression.test(href))
      if (pattern) pattern.links++
      return pattern !== undefined
    },
  }
}
