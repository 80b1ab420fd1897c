// Generators make ids from headings in a few ways. The fragments of a site's links show which one it has.
import { slug } from 'github-slugger'
import type { Heading } from '../../../documents/formats/markdown/outline.js'
import { lettersOf } from '../../words.js'
import { skippingTaken } from '../headings.js'
import type { Scanned } from '../scanned.js'
import { markedIdIn } from '../site/plugins.js'

/** `above` has the texts of the headings that a heading stands under, from the second level. */
type IdRule = (text: string, above: string[]) => string

type IdsOfHeadings = (headings: Heading[]) => string[]

const dashed = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize()
    .replace(/[\s!-/:-@[-`{-~“”‘’–—]+/g, '-')
    .replace(/^-|-$/g, '')

const RULES: IdRule[] = [
  // Hexo, Zola and ExDoc; VuePress also marks a leading digit.
  dashed,
  (text) => dashed(text).replace(/^\d/, '_$&'),
  // markdown-it-anchor
  (text) => text.replace(/\s+/g, '-'),
  // slugify
  (text) => dashed(slug(text)),
  // Showdown
  (text) => text.replace(/\W/g, ''),
  (text) => dashed(text).replaceAll('-', '_'),
  (text, above) => [...above, text].map(dashed).join('-'),
]
const OF_DASHED = /^((config|zola)\.toml|_config\.yml|mix\.exs)$/
/** So many ids that only one rule explains are no slips. */
const FEWEST_IDS = 3
/** A large site has more slips. */
const SHARE_OF_SLIPS = 0.05

/** Words that rules write for a sign, or before an id. */
const ADDED_WORDS = /\b(amp|and|or|plus|dollar|percent|lt|gt|less|greater|than|quot|dot|at|39|x27)\b/g
const ADDED_START = /^(id|h|toc|sec|section|heading|module|user-content|markdown-header)[-_]/
/** What a generator may take out of a heading, from there to its end: a badge, a component or attributes. */
const OWN_SYNTAX = / (:[\w-]+[[{]|[<{[]|!\[).*/
const HEADING_LINE = /^[ \t>]*#{2,6} ?([^#\n].*)/gm
/** As in `:id=a`, `((a))` and `{% #a %}`. */
const NAMED_ID = /(?:#|=["']?|\(\()([\w.-]+)/g
const EMOJI = /\p{Extended_Pictographic}/u
const NOT_ASCII = /[^ -~]+/
/** Code or bold text that starts an item of a list or a row of a table. */
const TERM = /^ *[-*|] +(`|\*\*)([^`*\n]+)\1/gm
/** As in `{% tabs Diet %}`. */
const TAG_ARGUMENT = /^\{%-? *\w+ +([^%,\n]+)/gm
const TITLE = /^title *[:=](.*)/m

function idsBy(rule: IdRule, headings: Heading[], keepsCase = false): string[] {
  const trail: string[] = []
  const taken = new Map<string, number>()
  return headings.map(({ level, text }) => {
    trail.length = level
    const id = rule(text.trim(), trail.slice(2).filter(Boolean))
    trail.push(text)
    return skippingTaken(keepsCase ? id : id.toLowerCase(), taken)
  })
}

/** Gives the ids of the generator that has such a configuration, if its rule is known. Hexo keeps capitals. */
export const ruleOf = (sign: string): IdsOfHeadings | undefined =>
  OF_DASHED.test(sign) ? (headings) => idsBy(dashed, headings, sign === '_config.yml') : undefined

/** What the fragments of a site's links show of its ids. */
export interface Shown {
  /** Whether several fit another rule than GitHub's. */
  fitsOther: boolean
  /** The rule that explains more of them than GitHub's does. */
  rule: IdsOfHeadings | undefined
}

export function shownBy(fragments: Set<string>, pages: Heading[][]): Shown {
  const linkedBy = (rule: IdRule) =>
    new Set(pages.flatMap((headings) => idsBy(rule, headings)).filter((id) => fragments.has(id)))
  const usual = linkedBy((text) => slug(text))
  const [best] = RULES.map((rule) => ({ rule, ids: [...linkedBy(rule)] }))
    .filter(
      ({ ids }) =>
        ids.filter((id) => !usual.has(id)).length >= Math.max(FEWEST_IDS, usual.size * SHARE_OF_SLIPS),
    )
    .sort((a, b) => b.ids.length - a.ids.length)
  const isBetter = best !== undefined && best.ids.length > usual.size
  return {
    fitsOther: best !== undefined,
    rule: isBetter ? (headings) => idsBy(best.rule, headings) : undefined,
  }
}

/** Whether letters are these pieces with anything between them. */
const isMadeOf = (letters: string, pieces: string[]): boolean =>
  letters.startsWith(pieces[0] ?? '') &&
  letters.endsWith(pieces.at(-1) ?? '') &&
  pieces.every((piece) => letters.includes(piece))

/** Whether some rule could make an id from a page's title, from one of its headings, or from a term that it explains. */
export function couldBeMade({ outline, prose, text: whole }: Scanned, sign: string): (id: string) => boolean {
  const withoutAdded = (text: string) => lettersOf(text.toLowerCase().replace(ADDED_WORDS, ''))
  const texts = [
    TITLE.exec(outline.frontMatter ?? '')?.[1] ?? '',
    ...outline.headings.flatMap(({ text, source = '' }) => [text, source]),
  ]
  // Another parser may see a heading inside HTML, in an indented block, or without the space.
  for (const [, text = ''] of whole.matchAll(HEADING_LINE)) texts.push(text)
  const spellings = texts.flatMap((text) => [
    text,
    text.replace(/[^ -~]/g, ''),
    // The language of inline code, as in `a{:js}`.
    text.replace(/\{:[\w.-]+\}/g, ''),
    markedIdIn(text),
    // GitBook
    text.replaceAll('$', 'usd'),
    text.replace(/^[\d.\s]+/, ''),
    text.replace(OWN_SYNTAX, ''),
    text.replace(/\]\[[^[\]]*\]/g, ''),
    text.replace(/(?<=\w) ?\(.*/, ''),
  ])
  const named = texts.flatMap((text) => Array.from(text.matchAll(NAMED_ID), ([, id]) => id as string))
  const nested = [
    ...idsBy((text, above) => [...above, text].join(' '), outline.headings),
    ...outline.headings.map(({ text }) => `${outline.headings[0]?.text} ${text}`),
  ]
  const terms = Array.from(prose.matchAll(TERM), ([, , term]) => term as string)
  const tagged = Array.from(prose.matchAll(TAG_ARGUMENT), ([, argument]) => argument as string)
  // Zola writes any sign in ASCII letters, and others write an emoji's name.
  const spelledOut = texts.flatMap((text) => {
    const pieces = text.split(sign.endsWith('.toml') ? NOT_ASCII : EMOJI).map(lettersOf)
    return pieces.length > 1 ? [pieces] : []
  })
  const letters = new Set(
    [...spellings, ...named, ...nested, ...terms, ...tagged]
      .flatMap((text) => [lettersOf(text), withoutAdded(text)])
      .filter(Boolean),
  )
  return (id) =>
    spelledOut.some((pieces) => isMadeOf(lettersOf(id), pieces)) ||
    [id, id.replace(/[-_]\d+$/, ''), id.replace(ADDED_START, '')].some(
      (stem) => letters.has(lettersOf(stem)) || letters.has(withoutAdded(stem)),
    )
}
