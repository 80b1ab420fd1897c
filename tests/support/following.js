import { follow, openDocument, select } from 'hpurl/documents'
import { expect, test } from 'vitest'

export const textsOf = async (...args) => (await select(...args)).map(({ text }) => text)

/** Checks rows of [fragment, ...texts] against one document. */
export const selects = (name, source, rows) =>
  test.each(rows)(`${name}#%s`, async (fragment, ...texts) => {
    const { targets, reason } = await follow(`${name}#${fragment}`, source)
    expect(targets.map(({ text }) => text)).toEqual(texts)
    expect(Boolean(reason)).toBe(texts.length === 0)
  })

/** Checks `{ status: [fragment, …] }` against one open document. */
export function hasStatuses(type, source, fragments, options) {
  const rows = Object.entries(fragments).flatMap(([status, list]) => list.map((one) => [one, status]))
  test.each(rows)(`in ${type}, #%s is %s`, async (fragment, expected) => {
    const document = await openDocument(source, { type, ...options })
    const { status, reason } = await document.follow(`#${fragment}`)
    expect(status).toBe(expected)
    if (status !== 'found') expect(reason).toMatch(/\w/)
  })
}

/** A document's links, each with the source that stands at its line and column. */
export async function linksOf(type, source) {
  const lines = source.split(/\r\n?|\n/)
  const links = await (await openDocument(source, { type })).links()
  return links.map(({ href, line, column }) => [href, lines[line - 1].slice(column - 1, column + 2)])
}

export const anchorsOf = async (type, source) =>
  (await (await openDocument(source, { type })).anchors()).map(({ fragment, line }) => `${line} ${fragment}`)
