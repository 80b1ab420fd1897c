// Hash routes, which have no standard: [!]/path[?query][#anchor].

import { percentDecode } from '../../core/decode.js'
import { stringify } from '../../core/encode.js'
import { cut } from '../../core/link.js'
import { checkFragment, withFields } from '../arguments.js'
import { type Convention, defined } from '../convention.js'
import { escapeText, formPairs } from '../escape.js'
import { describePairs } from './oauth.js'

export interface Route {
  kind: 'route'
  /** What stands before the first segment. Gmail has nothing there. */
  lead: '/' | '!/' | '!' | ''
  /** Decoded. SWFAddress ends its paths with a slash, which gives an empty last segment. */
  segments: string[]
  params: [string, string][]
  /** After a second `#`. Routers cut it off; HPURL's readers take it for part of the last value. */
  anchor?: string | undefined
}

/**
 * Reads a hash route as routers do.
 *
 * @example
 * parseRoute('/users/7?tab=a') // { kind: 'route', lead: '/', segments: ['users', '7'], params: [['tab', 'a']] }
 */
export function parseRoute(fragment: string): Route | undefined {
  checkFragment(fragment)
  const [route, anchor] = cut(fragment, '#')
  const [path, query = ''] = cut(route, '?')
  if (!path) return undefined
  const lead = /^!?\/?/.exec(path)?.[0] as Route['lead']
  const segments = path === lead ? [] : path.slice(lead.length).split('/').map(percentDecode)
  return defined({
    kind: 'route',
    lead,
    segments,
    params: formPairs(query),
    anchor: anchor && percentDecode(anchor),
  })
}

/**
 * Writes a hash route.
 *
 * @example
 * formatRoute({ kind: 'route', lead: '!/', segments: ['a/b'], params: [] }) // '!/a%2Fb'
 */
export function formatRoute(reading: Route): string {
  const { lead, segments, params, anchor } = withFields(reading, 'segments', 'params')
  const path = lead + segments.map((segment) => escapeText(segment, /\/|^!/g)).join('/')
  return (
    path +
    (params.length ? `?${stringify(params)}` : '') +
    (anchor === undefined ? '' : `#${escapeText(anchor)}`)
  )
}

const ROUTE_SHAPE = /^!?(\/|[a-z][\w-]*\/)|^(inbox|starred|snoozed|sent|drafts|imp|all|spam|trash)($|\?)/i

export const route: Convention<Route> = {
  kind: 'route',
  reads: 'visible',
  parse: (fragment) => (ROUTE_SHAPE.test(fragment) ? parseRoute(fragment) : undefined),
  format: formatRoute,
  describe: ({ segments, params, anchor }) =>
    `An app's route /${segments.join('/')}${params.length ? ` with ${describePairs(params)}` : ''}${anchor ? `, at the anchor "${anchor}"` : ''}`,
}
