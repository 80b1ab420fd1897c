// Words beside a passage that change what it says: a negation that governs it, or its number's magnitude.
// The rules go by a clause's punctuation and a few conjunctions. They do not parse the sentence.
import type { Span } from '../fold.js'
import type { Match } from './match.js'
import type { Meter } from './same-letters.js'
import { toWholeWords } from './whole-words.js'

/** How much of the source is read on each side, with its indentation. */
const REACH = 240
const WORK_PER_CLAUSE = 60

const word = (choices: string): string => String.raw`(?<![\p{L}\p{N}_-])(?:${choices})(?![\p{L}\p{N}_-])`

/** These may also stand after the verb that they negate. */
const ADVERBS = 'not|never|pas|jamais|keine?[mnrs]?|geen'
/** These may stand at their clause's end. */
const LATE_ADVERBS = 'nicht|nie|niemals|niet|nooit'
const OTHERS = String.raw`no|neither|nor|none(?= of)|nobody|nothing|cannot|without|hardly|\p{L}+n['’]t|ohne|ne|sans|non|nunca|não|не|нет|нельзя|без`
/** "Not only", "no matter" and "whether or not" deny nothing that follows. */
const NEGATION = String.raw`${word(`${ADVERBS}|${LATE_ADVERBS}|${OTHERS}`)}(?<!\b(?:or|if|wenn|falls) n(?:o|ich)t)(?!\s+${word('only|just|matter|nur|только')})`
const CONJUNCTION = word(
  'and|but|so|because|since|if|unless|when|while|whereas|although|though|until|which|who|where|then|und|aber|sondern|mais|et|pero|и|но|а',
)
/** A stop inside a word, as in `a.out`, ends no clause. */
const CLAUSE_EDGE = String.raw`[,;:.!?]['"’”»]?(?!\S)|[()—–。、，；：！？\u2029]|\s-+\s`
const IN_CLAUSE = String.raw`(?:\([^()]*\)|(?!${CLAUSE_EDGE}|${CONJUNCTION})[^])`

const CHINESE_NEGATION = '不[是会會能要应應可得需必再]|[没沒]有?|[并並]非|[无無]法|[请請切]勿|[从從尚]未'
/** Not the endings that say "must" or "may". */
const JAPANESE_NEGATION =
  '(?<![少危]|(?:れば|ては)(?:な[らり]|いけ)|かもしれ)(?:ない|なかった|なく(?!て[はも])|ません)|(?<![ま必])ず(?=[、に])'
const IN_UNSPACED_CLAUSE = String.raw`(?:(?!ので|から|ため|けど)[^,.;:!?。、，；：！？」』\u2029])`

const MAGNITUDE = word(
  String.raw`(?:hundred|thousand|[mb]illion|trillion|milliard|tausend)(?:s|e|en)?|millones|bn|mio|mrd|per ?cent|prozent|тыс\p{L}*|млн|млрд|милли[оа]\p{L}+`,
)
const NUMBER = String.raw`(?:\d|${word('one|two|three|four|five|six|seven|eight|nine|ten|hundred')})`

/** Marks the passage's edge in the text that a rule reads. */
const EDGE = '\uffff'
const rule = (...patterns: string[]): RegExp => new RegExp(patterns.join('|'), 'iu')

/** Each match starts with the words that belong to the passage. */
const BEFORE = rule(
  // "not, however, safe" has an aside.
  String.raw`${NEGATION}(?:,[^,.;\u2029]{1,80},)?(?=\s)${IN_CLAUSE}*${EDGE}(?!${CONJUNCTION}|[(—–])`,
  String.raw`(?:${CHINESE_NEGATION})[\p{sc=Han}\w ]{0,16}${EDGE}`,
  String.raw`${word('minus')}\s+${EDGE}\d`,
  String.raw`${NUMBER}\s+${EDGE}(?=${MAGNITUDE})`,
)
/** Each match ends with them. */
const AFTER = rule(
  String.raw`(?<=[\p{L}\p{N}])${EDGE}\s+(?=${word(ADVERBS)})${NEGATION}`,
  String.raw`(?<=[\p{L}\p{N}])${EDGE}${IN_CLAUSE}*?(?=${word(LATE_ADVERBS)})${NEGATION}`,
  String.raw`(?<=[\p{L}\p{N}])${EDGE}${IN_UNSPACED_CLAUSE}{0,16}?(?:${JAPANESE_NEGATION})`,
  String.raw`(?<=${NUMBER})${EDGE}\s+${MAGNITUDE}`,
)
const ANY_NEGATION = rule(NEGATION, JAPANESE_NEGATION, '[不没沒未非]')

export const hasNegation = (text: string): boolean => ANY_NEGATION.test(text)

/** In plain text and PDF, a blank line ends a block, and so does a line before a capitalised word. */
const withBlockEdges = (text: string): string =>
  text.replace(/\r?\n(?=[ \t]*(?:\r?\n|\uffff?\p{Lu}\p{Ll}))/gu, (edge) => '\u2029'.repeat(edge.length))

/** As much of the passage as a rule needs to see. */
const INSIDE = 12

function startOfSense(source: string, start: number): number {
  const from = Math.max(0, start - REACH)
  const found = BEFORE.exec(
    withBlockEdges(source.slice(from, start) + EDGE + source.slice(start, start + INSIDE)),
  )
  return found ? Math.min(start, from + found.index) : start
}

function endOfSense(source: string, end: number): number {
  const from = Math.max(0, end - INSIDE)
  const found = AFTER.exec(withBlockEdges(source.slice(from, end) + EDGE + source.slice(end, end + REACH)))
  return found ? Math.max(end, from + found.index + found[0].length - EDGE.length) : end
}

/** The span with the words that govern it. */
export const withSense = (source: string, { start, end }: Span): Span => ({
  start: startOfSense(source, start),
  end: endOfSense(source, end),
})

/** A match that leaves out words of its sense is near, and takes them in so that the reader sees them. */
export function widenedTo(source: string, match: Match, sense: Span): Match {
  if (match.grade === 'near' || (sense.start === match.start && sense.end === match.end)) return match
  const { omitted: _, ...rest } = match
  return { ...rest, ...toWholeWords(source, sense), grade: 'near' }
}

export function judgedInClause(source: string, match: Match, meter: Meter): Match {
  if (match.grade === 'near') return match
  meter(WORK_PER_CLAUSE)
  return widenedTo(source, match, withSense(source, match))
}
