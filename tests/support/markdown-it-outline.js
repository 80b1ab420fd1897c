// What markdown-it makes of a text, to hold the Markdown scanner to. It uses nothing of the product's.
import createParser from 'markdown-it'
import { parseFragment } from 'parse5'

const parser = createParser({ html: true })
parser.validateLink = () => true
parser.normalizeLink = parser.normalizeLinkText = (link) => link
parser.core.ruler.disable('strip_references')

const TEXT_OF = {
  text: (token) => token.content,
  code_inline: (token) => token.content,
  softbreak: () => '\n',
}

function addressesIn(html) {
  const visit = ({ tagName, attrs = [], childNodes = [], content }) => [
    ...attrs
      .filter(({ name }) => ['a href', 'img src'].includes(`${tagName} ${name}`))
      .map(({ value }) => value.trim()),
    ...(content ?? { childNodes }).childNodes.flatMap(visit),
  ]
  return visit(parseFragment(html))
}

/** Headings as `level line text`; the destinations that are written in Markdown; and those in `<a>` and `<img>`. */
export function byMarkdownIt(markdown) {
  const env = {}
  const tokens = parser.parse(markdown, env)
  const found = { headings: [], links: [], used: new Set(), tags: new Set() }
  for (const [index, token] of tokens.entries()) {
    if (token.type === 'heading_open') {
      const text = tokens[index + 1].children.map((child) => TEXT_OF[child.type]?.(child) ?? '').join('')
      found.headings.push(`${token.tag} ${token.map[0] + 1} ${text}`)
    }
    for (const part of token.children ?? [token]) {
      const href = part.attrGet('href') ?? part.attrGet('src')
      if (part.type.startsWith('html_'))
        for (const address of addressesIn(part.content)) found.tags.add(address)
      else if (part.meta?.label && href !== null) found.used.add(href)
      else if (href !== null) found.links.push(href)
    }
  }
  return { ...found, links: found.links.sort() }
}

/** The same, from an outline. Bare addresses are GitHub's own, so they are left out. */
export function fromOutline(markdown, { headings, links }) {
  const hrefs = (isWanted) => links.filter(isWanted).map(({ href }) => href)
  const isBare = ({ kind, start, end }) => kind === 'autolink' && markdown[start - 1] + markdown[end] !== '<>'
  const isInAnchorOrImage = ({ start }) =>
    /^<(a\s.*href|img\s.*src)\s*=[\s"'>]*$/is.test(
      markdown.slice(markdown.lastIndexOf('<', start - 1), start),
    )
  return {
    headings: headings
      .filter(({ source }) => source !== undefined)
      .map(({ level, line, text }) => `h${level} ${line} ${text}`),
    links: hrefs((link) => ['inline', 'image', 'autolink'].includes(link.kind) && !isBare(link)).sort(),
    used: new Set(hrefs(({ isUsed }) => isUsed)),
    tags: new Set(hrefs((link) => link.kind === 'html' && isInAnchorOrImage(link))),
  }
}
