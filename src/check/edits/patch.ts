// A plan as a diff that `git apply` takes.
import { isUtf8 } from 'node:buffer'
import { createHash } from 'node:crypto'
import { deflateSync } from 'node:zlib'
import { pathBetween } from '../workspace/paths.js'

const CONTEXT_LINES = 3
const BASE85 = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~'
/** A line of a binary patch starts with the letter that counts its bytes. */
const LENGTHS = BASE85.slice(10, 62)
/** These would drive the terminal that shows the diff. */
const CONTROL = /[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]|\r(?!\n)/

/** One file that is renamed, rewritten or both. Paths are absolute. */
export interface FileChange {
  from: string
  to: string
  content?: { before: Buffer; after: Buffer } | undefined
}

/** git reads a name with quotes or control characters as a string of C. */
function quoted(name: string): string {
  const octal = (mark: string): string =>
    [...Buffer.from(mark)].map((byte) => `\\${byte.toString(8).padStart(3, '0')}`).join('')
  const escaped = name.replace(/["\\\p{Cc}\p{Cf}]/gu, octal)
  return escaped === name ? name : `"${escaped}"`
}

const marked = (mark: string, lines: string[]): string =>
  lines
    .map((line) => mark + (line.endsWith('\n') ? line : `${line}\n\\ No newline at end of file\n`))
    .join('')

const range = (start: number, count: number): string => `${count > 0 ? start + 1 : start},${count}`

/** The runs of lines that differ, as start and end, in two texts of as many lines. */
function runsOf(before: string[], after: string[]): [number, number][] {
  const runs: [number, number][] = []
  for (const [index, line] of before.entries()) {
    if (line === after[index]) continue
    const last = runs.at(-1)
    if (last && index - last[1] <= 2 * CONTEXT_LINES) last[1] = index + 1
    else runs.push([index, index + 1])
  }
  return runs
}

/** An edit of a link adds no line, so the lines are compared side by side, in linear time. */
function hunks(oldText: string, newText: string): string {
  const [before, after] = [oldText.split(/(?<=\n)/), newText.split(/(?<=\n)/)]
  if (before.length !== after.length)
    return `@@ -${range(0, before.length)} +${range(0, after.length)} @@\n${marked('-', before)}${marked('+', after)}`
  const pair = (line: string, index: number): string =>
    line === after[index] ? marked(' ', [line]) : marked('-', [line]) + marked('+', [after[index] as string])
  return runsOf(before, after)
    .map(([first, end]) => {
      const start = Math.max(0, first - CONTEXT_LINES)
      const lines = before.slice(start, end + CONTEXT_LINES)
      const place = range(start, lines.length)
      return `@@ -${place} +${place} @@\n${lines.map((line, offset) => pair(line, start + offset)).join('')}`
    })
    .join('')
}

function base85Line(bytes: Buffer): string {
  const padded = Buffer.concat([bytes], 4 * Math.ceil(bytes.length / 4))
  let line = LENGTHS[bytes.length - 1] as string
  for (let at = 0; at < padded.length; at += 4)
    for (let power = 4; power >= 0; power--)
      line += BASE85[Math.floor(padded.readUInt32BE(at) / 85 ** power) % 85]
  return `${line}\n`
}

const blobId = (bytes: Buffer): string =>
  createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex')

function binaryPatch(before: Buffer, after: Buffer): string {
  const packed = deflateSync(after)
  let lines = ''
  for (let at = 0; at < packed.length; at += LENGTHS.length)
    lines += base85Line(packed.subarray(at, at + LENGTHS.length))
  return `index ${blobId(before)}..${blobId(after)}\nGIT binary patch\nliteral ${after.length}\n${lines}\n`
}

function patchOfFile({ from, to, content }: FileChange, top: string): string {
  const [oldName, newName] = [pathBetween(top, from), pathBetween(top, to)]
  const [a, b] = [quoted(`a/${oldName}`), quoted(`b/${newName}`)]
  const rename = from === to ? '' : `rename from ${quoted(oldName)}\nrename to ${quoted(newName)}\n`
  const header = `diff --git ${a} ${b}\n${rename}`
  if (!content) return header
  const { before, after } = content
  const lines = isUtf8(before) && isUtf8(after) ? hunks(before.toString(), after.toString()) : undefined
  if (lines === undefined || CONTROL.test(lines)) return header + binaryPatch(before, after)
  // A tab tells where a name with spaces ends.
  const ended = (name: string): string => (name.includes(' ') ? `${name}\t` : name)
  return `${header}--- ${ended(a)}\n+++ ${ended(b)}\n${lines}`
}

/** Names start at `top`. A file that is not plain UTF-8 text gets a binary patch, so the whole is safe to print. */
export const patchOf = (changes: FileChange[], top: string): string =>
  changes.map((change) => patchOfFile(change, top)).join('')
