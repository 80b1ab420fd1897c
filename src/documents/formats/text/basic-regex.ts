import { RE2JS } from 're2js'
import { HpurlError, reasonOf } from '../../../base/error.js'
import type { Span } from '../../../locate/fold.js'
import { COST, type NodeMeter } from '../../limits.js'

const MAX_PATTERN_LENGTH = 1000
const MAX_WORK = 4e9
const MAX_MILLISECONDS = 10_000

const TOKEN = /\[\^?\]?(?:\[:\w+:\]|[^\]])*\]|\\\{\d+(?:,\d*)?\\\}|\\?./gsu

/** POSIX basic regular expressions in RE2's syntax. There `+ ? | ( ) { }` are literal, and escaped ones operate. */
function translate(pattern: string): string {
  const tokens = pattern.match(TOKEN) ?? []
  const translated = tokens.map((token, index) => {
    const opens = index === 0 || tokens[index - 1] === '\\('
    if (/^\\[1-9]/.test(token)) throw new Error('back-references are not supported')
    if (token === '[' || token === '\\' || token === '\\{') throw new Error(`"${token}" is not complete`)
    if (token[0] === '[') return token.replaceAll('\\', '\\\\')
    if (/^\\[(){]/.test(token)) return token.replaceAll('\\', '')
    if (token === '^' && opens) return token
    if (token === '$' && (tokens[index + 1] ?? '\\)') === '\\)') return token
    if (token === '*' && !opens && !(index === 1 && tokens[0] === '^'))
      return tokens[index - 1] === '*' ? '' : token
    return token === '.' ? token : RE2JS.quote(token.replace(/^\\/, ''))
  })
  return translated.join('')
}

function tooCostly(): never {
  throw new HpurlError('TOO_LARGE', 'The pattern in the link is too costly for this document')
}

/** Every match that is not empty, on an engine that never backtracks; or why a pattern is invalid. */
export function findMatches(text: string, patterns: string[], spend: NodeMeter): Span[] | string {
  if (patterns.join('').length > MAX_PATTERN_LENGTH) tooCostly()
  let expressions: RE2JS[]
  try {
    expressions = patterns.map((pattern) =>
      RE2JS.compile(translate(pattern), RE2JS.MULTILINE | RE2JS.LONGEST_MATCH),
    )
  } catch (error) {
    return `Not a basic regular expression: ${reasonOf(error)}`
  }

  // Every line ending matches as one LF.
  const plain = text.replace(/\r\n?/g, '\n')
  if (plain.length * expressions.reduce((sum, expression) => sum + expression.programSize(), 0) > MAX_WORK)
    tooCostly()
  // Each search is linear, but one that reads far ahead for every short match is not.
  const deadline = Date.now() + MAX_MILLISECONDS
  const spans: Span[] = []
  for (const expression of expressions) {
    let [plainAt, at] = [0, 0]
    const offsetOf = (index: number): number => {
      for (; plainAt < index; plainAt++) at += text[at] === '\r' && text[at + 1] === '\n' ? 2 : 1
      return at
    }
    for (const matcher = expression.matcher(plain); matcher.find(); ) {
      if (Date.now() > deadline) tooCostly()
      if (matcher.end() === matcher.start()) continue
      spend(COST.target)
      spans.push({ start: offsetOf(matcher.start()), end: offsetOf(matcher.end()) })
    }
  }
  return spans
}
