import { indexLines } from '../../documents/source/lines.js'
import type { Findings, PageComment } from './page.js'

export const IGNORE_MARK = 'hpurl-ignore'
const DIRECTIVE = /^\s*hpurl-ignore(?:-(file|start|end|next-line|line))?(?![\w-])/

/** The lines that a file's comments leave out, as a test. */
function ignoredLines(comments: PageComment[], text: string): (line: number) => boolean {
  const lines = indexLines(text)
  const isIgnored = new Uint8Array(lines.lineAt(text.length) + 2)
  let openedAt: number | undefined
  for (const comment of comments) {
    const directive = DIRECTIVE.exec(comment.text)
    if (!directive) continue
    const [, scope] = directive
    const line = lines.lineAt(comment.start)
    if (scope === 'file') return () => true
    if (scope === 'start') openedAt ??= line
    else if (scope === 'end') {
      isIgnored.fill(1, openedAt ?? line + 1, line + 1)
      openedAt = undefined
    } else {
      const lastLine = lines.lineAt(comment.end - 1)
      const beside =
        text.slice(lines.offsetAfter(line - 1), comment.start) +
        text.slice(comment.end, lines.offsetAfter(lastLine))
      const isForNext = scope === 'next-line' || (!scope && !beside.trim())
      isIgnored[isForNext ? nextFilledLine(comment.end) : line] = 1
    }
  }
  if (openedAt) isIgnored.fill(1, openedAt)
  return (line) => isIgnored[line] === 1

  // Formatters put an empty line after a comment in Markdown.
  function nextFilledLine(offset: number): number {
    const filled = /\S|$/g
    filled.lastIndex = lines.offsetAfter(lines.lineAt(offset - 1))
    return lines.lineAt(filled.exec(text)?.index ?? text.length)
  }
}

export const hasIgnoreMark = (comments: PageComment[]): boolean =>
  comments.some(({ text }) => text.includes(IGNORE_MARK))

export function withoutIgnored(
  links: Findings['links'],
  comments: PageComment[],
  text: string,
): Findings['links'] {
  if (!hasIgnoreMark(comments)) return links
  const isIgnored = ignoredLines(comments, text)
  return links.filter(({ line }) => !isIgnored(line))
}

/** The comments that a pattern finds. Its first group is a comment's text. */
export const commentsMatching = (pattern: RegExp, text: string): PageComment[] =>
  Array.from(text.matchAll(pattern), ({ 0: whole, 1: inside = '', index }) => ({
    text: inside,
    start: index,
    end: index + whole.length,
  }))
