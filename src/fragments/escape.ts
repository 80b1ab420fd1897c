import { entries } from '../core/read.js'

const percent = (mark: string): string => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`

/** Escapes what a fragment cannot hold, what would begin parameters or a directive, and what `also` matches. */
export function escapeText(text: string, also?: RegExp): string {
  const escaped = encodeURI(text.toWellFormed()).replace(/[?#]|(?<=:)~(?=:)/g, percent)
  return also ? escaped.replace(also, percent) : escaped
}

/** For a name or value inside a grammar: only letters, digits, `_`, `.` and `-` stay. */
export const escapeValue = (text: string): string => escapeText(text, /[^\w%.-]/g)

/** For expressions, which read better with their brackets. Browsers leave these four alone. */
export const escapeExpression = (text: string): string =>
  escapeText(text).replace(/%(5[BDE]|7C)/g, decodeURIComponent)

/** Form-encoded pairs. The `&` keeps a trailing space from being trimmed. */
export const formPairs = (text: string): [string, string][] => entries(`#?${text}&`)
