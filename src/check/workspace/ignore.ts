import gitignore from 'ignore'
import { HpurlError, reasonOf } from '../../base/error.js'
import type { CheckOptions } from '../types.js'
import type { Entry } from './entry.js'
import { shownPath } from './paths.js'

/** What no glob has, and nearly every regular expression does. */
const EXPRESSION = /[\\^$|([]|\.[*+]/

export interface Ignored {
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

/** Every pattern is looked for in links. One that is no regular expression also names files, as in `.gitignore`. */
export function ignoredBy(option: CheckOptions['ignore'] = []): Ignored {
  const patterns = [option].flat()
  if (
    patterns.some(
      (pattern) => !(pattern instanceof RegExp) && (typeof pattern !== 'string' || pattern === ''),
    )
  )
    throw new HpurlError('INVALID_OPTION', 'A pattern to ignore is some text or a regular expression')
  const expressions = patterns.map(expressionOf)
  const globs = patterns.filter(
    (pattern) => typeof pattern === 'string' && !EXPRESSION.test(pattern),
  ) as string[]
  const files = gitignore({ ignorecase: false, allowRelativePaths: true }).add(
    globs.map((glob) => glob.replace(/^\.\//, '')),
  )

  function file(entry: Entry): boolean {
    if (globs.length === 0) return false
    const ending = entry.kind === 'folder' ? '/' : ''
    return [entry.pathFrom(entry.root), shownPath(entry.path)].some(
      (path) => path && files.ignores(path + ending),
    )
  }
  return { file, link: (href) => expressions.some((expression) => expression.test(href)) }
}
