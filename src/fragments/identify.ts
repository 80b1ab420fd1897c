import { HpurlError } from '../base/error.js'
import { trimLink } from '../base/trim-link.js'
import { cut, hrefOf, type Link } from '../core/link.js'
import type { Convention } from './convention.js'
import { parseVideoTime } from './conventions/video-time.js'
import { conventionsOf, extensionOf } from './media-type.js'
import { CONVENTIONS, type Kind, type Reading } from './registry.js'

export interface Fragment {
  base: string
  /** Missing without a `#`. */
  whole: string | undefined
  /** Before a directive. */
  visible: string
  /** Before a directive and before HPURL's parameters. */
  prefix: string
}

/** Drops what the URL parser would: tabs, newlines, and the spaces and control characters around a link. */
export function fragmentOf(link: Link): Fragment {
  const text = trimLink(hrefOf(link))
  const [base, whole] = cut(text.replace(/[\t\n\r]/g, ''), '#')
  const [visible] = cut(whole ?? '', ':~:')
  return { base, whole, visible, prefix: cut(visible, '?')[0] }
}

const textFor = ({ reads }: Convention<Reading>, fragment: Fragment): string =>
  fragment[reads ?? 'prefix'] ?? ''

/** `own` are the conventions that the document's type defines, likeliest first. */
export function readingsOf(fragment: Fragment, own: Kind[] = []): Reading[] {
  const rank = ({ kind }: Reading): number => (own.includes(kind) ? own.indexOf(kind) : own.length)
  const readings = CONVENTIONS.flatMap(
    (convention) =>
      convention.parse(textFor(convention, fragment), {
        base: fragment.base,
        typed: own.includes(convention.kind),
      }) ?? [],
  ).sort((a, b) => rank(a) - rank(b))

  const [best] = readings
  // Where the media type gives pairs a meaning, they are not plain pairs as well.
  const claimed = best && own.includes(best.kind) && best.kind !== 'id'
  // Before a directive, an empty prefix points at nothing, and not at the whole document.
  const onlyDirective = fragment.prefix === '' && fragment.whole?.includes(':~:')
  return readings.filter(({ kind }) => (onlyDirective ? kind === 'text' : !(kind === 'pairs' && claimed)))
}

/** The rule of a convention that the fragment tries to follow and breaks. */
export function brokenRule(fragment: Fragment, kinds: readonly Kind[]): string | undefined {
  const broken = kinds.map(conventionOf).find((convention) => {
    const text = textFor(convention, fragment)
    return convention.rule?.[0].test(text) && !convention.parse(text, { base: fragment.base, typed: true })
  })
  return broken?.rule?.[1]
}

/**
 * What a link's fragment may mean, likeliest first. The media type decides; without it, the extension and the
 * fragment's shape do. HPURL parameters after a convention are left aside.
 *
 * @example
 * identify('movie.mp4#t=10,20').map(({ kind }) => kind) // ['media', 'id']
 */
export function identify(link: Link, options?: { type?: string | undefined }): Reading[] {
  if (typeof (options?.type ?? '') !== 'string')
    throw new HpurlError('INVALID_OPTION', 'type is a media type or an extension, as a string')
  const fragment = fragmentOf(link)
  if (fragment.whole !== undefined) {
    return readingsOf(fragment, conventionsOf(options?.type || extensionOf(fragment.base)))
  }
  // YouTube's share button puts the time in the query.
  const query = /^https?:\/\/(?:youtu\.be|(?:\w+\.)?youtube\.com)\/[^?]*\?(.*)/.exec(fragment.base)?.[1]
  const time = query && parseVideoTime(`&${query}`)
  return time ? [time] : []
}

function conventionOf(kind: unknown): Convention<Reading> {
  const convention = CONVENTIONS.find((candidate) => candidate.kind === kind)
  if (convention) return convention
  throw new HpurlError('INVALID_VALUE', `"${kind}" is not a kind of reading`)
}

/**
 * A reading as a fragment, without the `#`. It refuses a reading that its convention cannot express.
 *
 * @example
 * format({ kind: 'lines', start: 3, end: 5 }) // 'L3-L5'
 */
export function format(reading: Reading): string {
  const convention = conventionOf(reading?.kind)
  try {
    const fragment = convention.format(reading)
    if (convention.parse(fragment, { base: '', typed: true })) return fragment
  } catch {
    // A missing or mistyped field; reported below.
  }
  throw new HpurlError(
    'INVALID_VALUE',
    `Not a valid "${reading.kind}" reading. ${convention.rule?.[1] ?? ''}`.trim(),
  )
}

/**
 * A reading in one English sentence. It holds text from the link, so insert it as text.
 *
 * @example
 * describe({ kind: 'slide', number: 3 }) // 'Slide 3 of a Slidy presentation'
 */
export function describe(reading: Reading): string {
  const convention = conventionOf(reading?.kind)
  try {
    return convention.describe(reading)
  } catch (cause) {
    throw new HpurlError('INVALID_VALUE', `Not a valid "${reading.kind}" reading`, { cause })
  }
}
