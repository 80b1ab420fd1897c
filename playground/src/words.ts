import { type ErrorCode, HpurlError } from 'hpurl'

export const shorten = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length)}…` : text

export const listed = (items: string[]): string => new Intl.ListFormat('en-GB').format(items)

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`

export const sentence = (text: string): string => (/[.!?…]$/.test(text) ? text : `${text}.`)

export const codeOf = (error: unknown): ErrorCode | undefined =>
  error instanceof HpurlError ? error.code : undefined

/** What to say for each code. The library's own messages advise programmers. */
export type Wording = Partial<Record<ErrorCode, string>>

export function messageOf(error: unknown, wording: Wording = {}): string {
  const code = codeOf(error)
  const own = error instanceof Error ? error.message : String(error)
  return (code && wording[code]) ?? sentence(shorten(own, 400))
}
