import { randomUUID } from 'node:crypto'
import {
  accessSync,
  chmodSync,
  constants,
  lstatSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { cut } from '../../core/link.js'
import { decodeText } from '../../documents/source/decode.js'
import { indexLines } from '../../documents/source/lines.js'
import { markupOf, syntaxOf } from '../formats/page.js'
import { groupBy } from '../group-by.js'
import type { Problem } from '../types.js'
import { readBytes } from '../workspace/read.js'

interface Edit {
  problem: Problem
  /** In the decoded text. */
  at: number
  before: string
  after: string
}

/** Finds the part of a link that changes. A link that is written with entities or escapes there is left alone. */
function editFor(problem: Problem, text: string, linkStart: number): Edit | undefined {
  const { link, suggestion = link } = problem
  if (text.startsWith(link, linkStart)) return { problem, at: linkStart, before: link, after: suggestion }
  const [written = ''] = /^["']?[^\s"'<>)]*/.exec(text.slice(linkStart, linkStart + 8 * link.length)) ?? []
  const partOf = (href: string): string =>
    problem.code === 'WRONG_CASE' ? href.replace(/[?#].*/s, '') : `#${cut(cut(href, '#')[1] ?? '', '?')[0]}`
  const offset = written.indexOf(partOf(link))
  return offset < 0
    ? undefined
    : { problem, at: linkStart + offset, before: partOf(link), after: partOf(suggestion) }
}

/** Turns text into the file's bytes, if that can be done. Every legacy encoding of the web keeps ASCII. */
function encoderFor(encoding: string): (text: string) => Buffer | undefined {
  if (encoding === 'utf-8') return (text) => Buffer.from(text)
  if (encoding === 'utf-16le') return (text) => Buffer.from(text, 'utf16le')
  if (encoding === 'utf-16be') return (text) => Buffer.from(text, 'utf16le').swap16()
  const fits = encoding === 'windows-1252' ? /^[\0-\x7f\xa0-\xff]*$/ : /^[\0-\x7f]*$/
  return (text) => (fits.test(text) ? Buffer.from(text, 'latin1') : undefined)
}

/**
 * Makes the edits in the bytes, so that nothing else is encoded anew. The nth time that a link stands in the text is
 * the nth time that its bytes do.
 */
function applyEdits(
  bytes: Buffer,
  text: string,
  encoding: string,
  edits: Edit[],
): { result: Buffer; made: Edit[] } {
  const encode = encoderFor(encoding)
  const parts: Buffer[] = []
  const made: Edit[] = []
  let textDone = 0
  let bytesDone = 0
  for (const edit of edits) {
    const [before, after] = [encode(edit.before), encode(edit.after)]
    if (!before || !after || edit.at < textDone) continue
    let start = bytes.indexOf(before, bytesDone)
    for (
      let at = text.indexOf(edit.before, textDone);
      at < edit.at && start >= 0;
      at = text.indexOf(edit.before, at + 1)
    )
      start = bytes.indexOf(before, start + 1)
    if (start < 0) continue
    parts.push(bytes.subarray(bytesDone, start), after)
    made.push(edit)
    textDone = edit.at + edit.before.length
    bytesDone = start + before.length
  }
  return { result: Buffer.concat([...parts, bytes.subarray(bytesDone)]), made }
}

/** A reader sees the old file or the new one, and never a part. */
function replaceFile(path: string, bytes: Buffer): void {
  accessSync(path, constants.W_OK)
  const draft = `${path}.${randomUUID().slice(0, 8)}.tmp`
  try {
    writeFileSync(draft, bytes, { flag: 'wx', mode: 0o600, flush: true })
    chmodSync(draft, statSync(path).mode)
    renameSync(draft, path)
  } finally {
    rmSync(draft, { force: true })
  }
}

function mendFile(file: string, problems: Problem[]): Problem[] {
  const bytes = readBytes(file)
  const { text, encoding } = decodeText(bytes, { markup: markupOf(syntaxOf(file)) })
  const lines = indexLines(text)
  const edits = problems.flatMap(
    (problem) => editFor(problem, text, lines.offsetAfter(problem.line - 1) + problem.column - 1) ?? [],
  )
  const { result, made } = applyEdits(
    bytes,
    text,
    encoding,
    edits.sort((a, b) => a.at - b.at),
  )
  if (made.length > 0) replaceFile(file, result)
  return made.map(({ problem }) => problem)
}

/** Rewrites each link to its suggestion, and gives the problems that it mended. */
export function mend(problems: Problem[]): Problem[] {
  return [...groupBy(problems, ({ file }) => file)].flatMap(([file, own]) => {
    try {
      // The file behind a symbolic link lies elsewhere, where its links mean other things.
      return lstatSync(file).isSymbolicLink() ? [] : mendFile(file, own)
    } catch (error) {
      // A file that cannot be written keeps its problems, and they are reported.
      if (error instanceof Error && 'syscall' in error) return []
      throw error
    }
  })
}
