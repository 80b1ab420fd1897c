const WINDOW = 32

let segmenter: Intl.Segmenter | undefined

/** Unicode's UAX 29. */
export function isWordBoundary(text: string, at: number): boolean {
  const pair = at > 0 ? text.slice(at - 1, at + 1) : ''
  if (pair.length < 2 || /\s|^[!-/:-@]{2}/.test(pair)) return true
  if (/^\w\w/.test(pair)) return false
  // The segmenter copies its whole input on each call, so it gets only the neighbourhood.
  segmenter ??= new Intl.Segmenter(undefined, { granularity: 'word' })
  const from = Math.max(0, at - WINDOW)
  return segmenter.segment(text.slice(from, at + WINDOW)).containing(at - from)?.index === at - from
}

/** Browsers also end a word at marks that Unicode takes as a part of it, as in `extra.css`. */
export const mayBeWordBoundary = (text: string, at: number): boolean =>
  /[.:]/.test(text.slice(at - 1, at + 1)) || isWordBoundary(text, at)
