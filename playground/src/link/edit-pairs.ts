// Edits of a link's parameters that leave the rest as it was spelled, which a signature depends on.
import { get, split, stringify, stripDirective, update } from 'hpurl'

/** One character as a link spells it. A CRLF counts as one, since a text box shows it as one. */
const SPELLED_CHARACTER = /%0D(?:%0A)?|%[C-F][\dA-F](?:%[89AB][\dA-F]){1,3}|%[\dA-F]{2}|./gisu

const asShown = (spelled: string): string => (get(`#?v=${spelled}&`, 'v') ?? '').replace(/\r\n?/g, '\n')
const spell = (text: string): string => stringify({ v: text, w: '' }).slice('v='.length, -'&w='.length)

// At the very end of a link, `update` escapes the punctuation that mail would take for part of a sentence.
const withEndEscaped = (spelled: string): string =>
  spelled.replace(/[_*.,:-]$/, (mark) => stringify({ v: mark }).slice('v='.length))
const withEndPlain = (spelled: string): string => spelled.replace(/%(5F|2[ACDE]|3A)$/, decodeURIComponent)

/** As `respell`, for the value that ends the link. */
const respellLast = (spelled: string, edited: string): string =>
  asShown(spelled) === edited ? spelled : withEndEscaped(respell(withEndPlain(spelled), edited))

/** Spells `edited` anew only between the start and the end that it shares with the old text. */
function respell(spelled: string, edited: string): string {
  const characters = spelled.match(SPELLED_CHARACTER) ?? []
  const shown = characters.map(asShown)
  let [first, last, middle] = [0, characters.length, edited]
  while (first < last && middle.startsWith(shown[first] as string))
    middle = middle.slice((shown[first++] as string).length)
  while (first < last && middle.endsWith(shown[last - 1] as string))
    middle = middle.slice(0, middle.length - (shown[--last] as string).length)
  const result = [...characters.slice(0, first), spell(middle), ...characters.slice(last)].join('')
  // A stray "%" may have become an escape with what was typed after it.
  return asShown(result) === edited ? result : spell(edited)
}

function withPairs(link: string, revise: (pairs: string[]) => string[]): string {
  const whole = link.trim()
  const visible = stripDirective(whole)
  const directive = whole.slice(visible.length).replace(/^#/, '')
  const { base, prefix, query } = split(visible)
  const pairs = revise(query?.split('&').filter((pair) => /[^\t\n\r]/.test(pair)) ?? [])
  // `update` drops a bare "?", and keeps a directive out of the last value.
  return update(`${base}#${prefix ?? ''}?${pairs.join('&')}${directive}`, {})
}

export const addPair = (link: string): string => withPairs(link, (pairs) => [...pairs, 'key=value'])

export const removePair = (link: string, index: number): string =>
  withPairs(link, (pairs) => pairs.toSpliced(index, 1))

export const editPair = (link: string, index: number, key: string, value: string): string =>
  withPairs(link, (pairs) => {
    const [oldKey = '', ...oldValue] = (pairs[index] ?? '').split('=')
    const staysBare = key && !value && oldValue.length === 0
    const respellValue = index === pairs.length - 1 ? respellLast : respell
    const ending = staysBare ? '' : `=${respellValue(oldValue.join('='), value)}`
    return pairs.with(index, respell(oldKey, key) + ending)
  })
