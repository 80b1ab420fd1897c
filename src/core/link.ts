import { HpurlError } from '../base/error.js'
import { codeAt } from './characters.js'

/**
 * An absolute or relative URL, a bare `#…`, or anything with `href`.
 *
 * @example
 * const links: Link[] = ['#?a=b', new URL('https://example.com/#?a=b'), location]
 */
export type Link = string | { readonly href: string }

/**
 * The raw parts of a link, `base#prefix?query`.
 *
 * @example
 * const parts: LinkParts = { base: '/page', prefix: 'top', query: 'a=b' }
 */
export interface LinkParts {
  base: string
  /** `null` without a `#`. */
  prefix: string | null
  /** `null` without a `?` in the fragment. */
  query: string | null
}

export function hrefOf(link: Link): string {
  const href = (link as URL | undefined)?.href ?? link
  if (typeof href === 'string') return href
  throw new HpurlError('INVALID_LINK', 'Expected a string or a URL')
}

/** A link's text without the spaces and control characters at its end, which the URL parser drops. */
export function trimmed(link: Link): string {
  const SPACE = 0x20
  const text = hrefOf(link)
  let end = text.length
  while (end > 0 && codeAt(text, end - 1) <= SPACE) end--
  return text.slice(0, end)
}

/** The text before the first `mark`, and the text after it if there is one. */
export function cut(text: string, mark: string): [before: string, after?: string] {
  const at = text.indexOf(mark)
  return at < 0 ? [text] : [text.slice(0, at), text.slice(at + mark.length)]
}

/**
 * Cuts a link at its `#` and at the fragment's first `?`. Nothing is decoded or dropped.
 *
 * @example
 * split('/page?x=1#top?a=b') // { base: '/page?x=1', prefix: 'top', query: 'a=b' }
 */
export function split(link: Link): LinkParts {
  const [base, fragment] = cut(hrefOf(link), '#')
  const [prefix = null, query = null] = fragment === undefined ? [] : cut(fragment, '?')
  return { base, prefix, query }
}

/**
 * The link as a page sees it: browsers hide `:~:` and all that follows it.
 *
 * @example
 * stripDirective('/page#top:~:text=owl') // '/page#top'
 */
export function stripDirective(link: Link): string {
  const text = hrefOf(link)
  const [base, fragment = ''] = cut(text, '#')
  const [visible, directive] = cut(fragment, ':~:')
  if (directive === undefined) return text
  return visible ? `${base}#${visible}` : base
}
