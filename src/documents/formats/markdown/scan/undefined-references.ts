import type { Piece } from './inline.js'

/** `a[i][j]`, `f()[0][x]` and `[a][b][c]` index something. */
const INDEXED = /[\w\])$\\]$/
const GOES_ON = /^[[(\w*+{]/
/** `[a-z]`, `[^0-9_]` and `[A-Za-z]` are parts of a pattern. */
const CHARACTER_CLASS = /^\^|^\W*(?:\w-\w\W*)+_?\W*$|\\/
const NUMBERS = /^[\d\s,.–-]*$/
/** `[RFC][PATCH]` and `[i][j]` are tags or indexes, and `[--all][-v]` is a command's usage. */
const TAG = /^(?:[A-Z\d]+|.|-.*)$/s

/** Whether `[text][label]`, which has no definition and so shows as it is written, was surely meant as a link. */
export function isMeantAsLink(
  block: string,
  { start, end, from, to }: Piece,
  hasDefinitions: boolean,
): boolean {
  if (INDEXED.test(block.slice(Math.max(0, start - 1), start)) || GOES_ON.test(block.slice(end, end + 1)))
    return false
  // Minutes and subjects start with tags: `[Ana][update] …`.
  if (start === 0 && !hasDefinitions && end < block.length) return false
  const label = block.slice(from, to).trim()
  const text = from === start + 1 ? label : block.slice(start + 1, from - ']['.length).trim()
  if (!label || NUMBERS.test(text) || text[0] === '^' || CHARACTER_CLASS.test(label)) return false
  return !CHARACTER_CLASS.test(text) && !(TAG.test(text) && (TAG.test(label) || NUMBERS.test(label)))
}
