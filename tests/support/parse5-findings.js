import { parse } from 'parse5'
import { readMarkup } from '../../dist/check/formats/html/markup.js'

/** HTML Standard, "Index of attributes": the elements on which each is an address. SVG's take both spellings. */
const SVG = 'a script use image feImage mpath textPath tref pattern filter linearGradient radialGradient set'
const ELEMENTS_WITH = {
  href: `area link ${SVG} animate animateMotion animateTransform`,
  'xlink:href': `${SVG} animate animateMotion animateTransform`,
  src: 'audio embed frame iframe img input script source track video',
  srcset: 'img source',
  imagesrcset: 'link',
  poster: 'video',
  data: 'object',
  cite: 'blockquote del ins q',
}
const isAddress = (element, attribute) =>
  Object.hasOwn(ELEMENTS_WITH, attribute) && ELEMENTS_WITH[attribute].split(' ').includes(element)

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
      if (isAddress(tagName, prefix ? `${prefix}:${name}` : name))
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
  return {
    ids: distinct(ids.map(oneLine)),
    links: distinct(links.filter(({ kind }) => kind !== 'css').map(({ href }) => oneLine(href))),
  }
}
