// These methods come from a literal: looked up on `text`, V8 stops inlining them after a few kinds of string.
// The innermost loops, in scan.ts and decode.ts, spell `codeAt` out, since V8 checks an import at each call.

export const codeAt = (text: string, at: number): number => ''.charCodeAt.call(text, at)

/** The index of `mark` from `start` on, or the end of the text. */
export function find(text: string, mark: string, start: number): number {
  const at = ''.indexOf.call(text, mark, start)
  return at < 0 ? text.length : at
}
