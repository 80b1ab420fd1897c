// A Jupyter notebook: JSON, whose cells are also read as Jupyter shows them.
import { formatId } from '../../../fragments/conventions/id.js'
import { formatJsonPointer } from '../../../fragments/conventions/json-pointer.js'
import { type Fragment, fragmentOf } from '../../../fragments/identify.js'
import type { Reading } from '../../../fragments/registry.js'
import { closest } from '../../citations.js'
import { once } from '../../once.js'
import { type Content, found, missing, type Reader, type ReaderHost } from '../../reader.js'
import type { Anchor, DocumentLink, Outcome, Target } from '../../types.js'
import { readJson } from '../json/json.js'
import { idIndex } from '../markdown/id-index.js'
import { outlineOf } from '../markdown/outline.js'
import { type Cell, cellsOf } from './cells.js'
import { quotesIn } from './quotes.js'
import { stringOffsets } from './string-offsets.js'

interface Named {
  id: string
  target: Target
  /** Another tool's spelling of a listed id. */
  isAlias?: boolean
}

export function read(content: Content, host: ReaderHost): Reader {
  const json = readJson(content)
  const valueAt = async (path: string[]): Promise<Target> => {
    const pointer = { kind: 'json-pointer', path } as const
    const outcome = await json.follow([pointer], fragmentOf(`#${formatJsonPointer(pointer)}`))
    return outcome?.targets[0] as Target
  }
  const cells = once(async () => cellsOf((await valueAt([])).value))
  const quotes = once(async () => quotesIn(await cells(), content.options))

  /** The anchors and links of a cell, at their places in the file. */
  async function scan({ id, source }: Cell): Promise<{ named: Named[]; links: DocumentLink[] }> {
    if (!source || (!id && source.syntax !== 'markdown')) return { named: [], links: [] }
    const { start = 0, end = 0 } = await valueAt(source.path)
    const inFile = stringOffsets(content.text().slice(start, end), start)
    const target = (text: string, start: number, end?: number): Target => ({
      kind: 'id',
      text,
      start,
      end: end ?? start,
      line: content.lines().lineAt(start),
    })
    const named: Named[] = id ? [{ id: `cell-id=${id}`, target: target(source.text, start, end) }] : []
    if (source.syntax !== 'markdown') return { named, links: [] }

    const outline = outlineOf(source.text, content.options)
    for (const heading of outline.headings) {
      const place = target(heading.text.trim(), inFile(heading.start), inFile(heading.end))
      // Jupyter only turns a heading's spaces into hyphens.
      named.push(
        { id: heading.text.replaceAll(' ', '-'), target: place },
        { id: heading.id, target: place, isAlias: true },
      )
    }
    for (const element of outline.ids)
      named.push({ id: element.id, target: target('', inFile(element.start)) })
    const links = outline.links.map(({ href, start }) => ({
      href,
      ...content.lines().positionAt(inFile(start)),
    }))
    return { named: named.sort((a, b) => (a.target.start ?? 0) - (b.target.start ?? 0)), links }
  }

  const scans = once(async () => {
    const results = []
    for (const cell of await cells()) results.push(await scan(cell))
    return { named: results.flatMap(({ named }) => named), links: results.flatMap(({ links }) => links) }
  })
  const namedBy = once(async () => idIndex((await scans()).named))

  async function follow(readings: Reading[], fragment: Fragment): Promise<Outcome | undefined> {
    const inJson = await json.follow(readings, fragment)
    if (inJson?.targets.length || !fragment.prefix) return inJson
    const inSource = inJson ?? (await (await host.source()).follow(readings, fragment))
    if (inSource?.targets.length) return inSource
    const target = (await namedBy())(fragment)?.target
    if (target) return found([{ ...target }])
    return inSource ?? missing(`No heading, element or cell has the id "${fragment.prefix}"`)
  }

  return {
    follow,
    cite: async (quote) => closest((await json.cite?.(quote)) ?? [], async () => (await quotes())(quote)),
    anchors: async (): Promise<Anchor[]> =>
      (await scans()).named
        .filter(({ id, isAlias }) => id && !isAlias)
        .map(({ id, target }) => ({
          fragment: formatId({ kind: 'id', id }).replace(/^cell-id%3D/, 'cell-id='),
          line: target.line,
        })),
    links: async () => (await scans()).links,
  }
}
