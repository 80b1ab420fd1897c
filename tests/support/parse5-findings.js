import { parse } from 'parse5'
import { LINK_ATTRIBUTES, readMarkup } from '../../dist/check/formats/html/markup.js'

const distinct = (items) => [...new Set(items)].sort()
const oneLine = (text) => text.replace(/\r\n?/g, '\n')
const candidatesOf = (srcset) =>
  srcset
    .split(/,\s+/)
    .map((candidate) => candidate.trim().split(/\s/)[0])
    .filter(Boolean)

/** The ids and links in the tree that parse5 builds. It may copy an element, so each counts once. */
export function byParse5(html) {
  const [ids, links] = [[], []]
  const stack = [parse(html, { scriptingEnabled: false })]
  for (let node = stack.pop(); node; node = stack.pop()) {
    const { tagName = '', attrs = [], childNodes = [] } = node
    for (const child of childNodes) stack.push(child)
    for (const { prefix, name, value } of attrs) {
      if (value && (name === 'id' || (name === 'name' && tagName === 'a'))) ids.push(value)
      if (LINK_ATTRIBUTES.get(tagName.toLowerCase())?.includes(prefix ? `${prefix}:${name}` : name))
        links.push(
          ...(name.endsWith('srcset') ? candidatesOf(value) : [value.replace(/^[\0- ]+|[\0- ]+$/g, '')]),
        )
      if (name === 'content' && attrs.some((other) => other.value.toLowerCase() === 'refresh'))
        links.push(...(/url=['"]?([^'"]*)/i.exec(value)?.slice(1) ?? []))
    }
  }
  return { ids: distinct(ids), links: distinct(links) }
}

export function byScanner(html) {
  const { ids, links } = readMarkup(Buffer.from(html), 'html')
  return { ids: distinct(ids.map(oneLine)), links: distinct(links.map(({ href }) => oneLine(href))) }
}
