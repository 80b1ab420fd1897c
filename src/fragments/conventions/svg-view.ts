// SVG 2, "SVG fragment identifiers", with two more view items from SVG 1.1.

import { percentDecode } from '../../core/decode.js'
import { cut } from '../../core/link.js'
import { checkFragment, withFields } from '../arguments.js'
import { type Convention, defined, every } from '../convention.js'
import { escapeText } from '../escape.js'
import { formatMediaTime, type MediaTime, parseMediaTime } from './media/media-time.js'

export interface SvgView {
  kind: 'svg-view'
  viewBox?: [x: number, y: number, width: number, height: number] | undefined
  preserveAspectRatio?: string | undefined
  transform?: string | undefined
  zoomAndPan?: 'disable' | 'magnify' | undefined
  viewTarget?: string | undefined
  /** In place of a view, for `id&t=…`. A plain id has the kind `id`. */
  id?: string | undefined
  time?: MediaTime | undefined
}

const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i
const ASPECT_RATIO = /^(none|x(Min|Mid|Max)Y(Min|Mid|Max))( +(meet|slice))?$/
const TRANSFORM = /(?:matrix|translate|scale|rotate|skewX|skewY) ?\([\d\s,.eE+-]+\)/g

function parseViewBox(value: string): number[] | undefined {
  const box = every(value.split(/[\s,]+/), (text) =>
    NUMBER.test(text) && Number.isFinite(+text) ? +text + 0 : undefined,
  )
  return box?.length === 4 && box.slice(2).every((size) => size >= 0) ? box : undefined
}

const PARSERS: Record<string, (value: string) => unknown> = {
  viewBox: parseViewBox,
  preserveAspectRatio: (value) => ASPECT_RATIO.exec(value)?.[0],
  transform: (value) => (/[^\s,]/.test(value.replace(TRANSFORM, '')) ? undefined : value),
  zoomAndPan: (value) => /^(disable|magnify)$/.exec(value)?.[0],
  viewTarget: (value) => /^[^()]+$/.exec(value)?.[0],
}

function parseItems(list: string): object | undefined {
  const items = every(list.split(';'), (item) => {
    const [, name = '', value = ''] = /^(\w+)\((.+)\)$/s.exec(item.trim()) ?? []
    const parsed = Object.hasOwn(PARSERS, name) && value.trim() ? PARSERS[name]?.(value.trim()) : undefined
    return parsed === undefined ? undefined : [name, parsed]
  })
  const view: object = Object.fromEntries(items ?? [])
  return Object.keys(view).length === items?.length ? view : undefined
}

/**
 * Reads `svgView(…)` or an id, either with `&t=`. A bare `viewBox(…)` is accepted too.
 *
 * @example
 * parseSvgView('svgView(viewBox(0,200,1000,1000))') // { kind: 'svg-view', viewBox: [0, 200, 1000, 1000] }
 */
export function parseSvgView(fragment: string): SvgView | undefined {
  checkFragment(fragment)
  const [head = '', when] = cut(fragment, '&t=').map((part) => percentDecode(part as string))
  const time = when ? parseMediaTime(when) : undefined
  const list = /^svgView\((.*)\)$/s.exec(head)?.[1] ?? (head.startsWith('viewBox(') ? head : undefined)
  const view = list === undefined ? time && /^[^=]+$/.test(head) && { id: head } : parseItems(list)
  return view ? defined({ kind: 'svg-view', ...view, time }) : undefined
}

const itemsOf = (view: SvgView): string[] =>
  Object.keys(PARSERS).flatMap((name) =>
    view[name as keyof SvgView] ? `${name}(${view[name as keyof SvgView]})` : [],
  )

/**
 * Writes `svgView(…)`.
 *
 * @example
 * formatSvgView({ kind: 'svg-view', transform: 'scale(5)' }) // 'svgView(transform(scale(5)))'
 */
export function formatSvgView(view: SvgView): string {
  withFields(view)
  return (
    escapeText(view.id ?? `svgView(${itemsOf(view).join(';')})`, /&/g) +
    (view.time ? `&${formatMediaTime(view.time)}` : '')
  )
}

export const svgView: Convention<SvgView> = {
  kind: 'svg-view',
  parse: (fragment, { typed }) => (typed || fragment.includes('(') ? parseSvgView(fragment) : undefined),
  format: formatSvgView,
  describe: (view) =>
    (view.id ? `The SVG element "${view.id}"` : `An SVG with ${itemsOf(view).join(' and ')}`) +
    (view.time ? `, at ${formatMediaTime(view.time)}` : ''),
  rule: [
    /^(svgView|viewBox)\(/,
    'svgView(…) takes viewBox(x,y,w,h), preserveAspectRatio(…) and transform(…), each at most once, joined by ";"',
  ],
}
