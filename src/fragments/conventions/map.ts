// Map views as OpenStreetMap, Leaflet and MapLibre write them.

import { stringify } from '../../core/encode.js'
import { checkFragment, withFields } from '../arguments.js'
import { type Convention, decimal, defined } from '../convention.js'
import { formPairs } from '../escape.js'

export interface MapView {
  kind: 'map'
  zoom: number
  latitude: number
  longitude: number
  bearing?: number | undefined
  pitch?: number | undefined
  /** OpenStreetMap writes `map=` before the numbers; Leaflet and MapLibre do not. */
  style: 'openstreetmap' | 'bare'
  /** Further pairs, such as `layers`. */
  params: [string, string][]
}

/**
 * Reads `[map=]zoom/latitude/longitude[/bearing[/pitch]]`.
 *
 * @example
 * parseMap('map=12/51.5/-0.12')?.latitude // 51.5
 */
export function parseMap(fragment: string): MapView | undefined {
  checkFragment(fragment)
  if (!/[/%]/.test(fragment)) return undefined
  const pairs = formPairs(fragment)
  const named = pairs.find(([key]) => key === 'map')
  const view = named?.[1] ?? (pairs[0]?.[1] ? '' : (pairs[0]?.[0] ?? ''))
  if (!/^\d{1,2}(\.\d+)?(\/-?\d{1,9}(\.\d+)?){2,4}$/.test(view)) return undefined
  const [zoom = 0, latitude = 0, longitude = 0, bearing, pitch] = view.split('/').map((text) => +text + 0)
  if (Math.abs(latitude) > 90) return undefined
  const params = pairs.filter((pair) => pair !== (named ?? pairs[0]))
  return defined({
    kind: 'map',
    zoom,
    latitude,
    longitude,
    bearing,
    pitch,
    style: named ? 'openstreetmap' : 'bare',
    params,
  })
}

/**
 * Writes a map view.
 *
 * @example
 * formatMap({ kind: 'map', zoom: 12, latitude: 51.5, longitude: -0.12, style: 'bare', params: [] }) // '12/51.5/-0.12'
 */
export function formatMap(reading: MapView): string {
  const { zoom, latitude, longitude, bearing, pitch, style, params } = withFields(
    reading,
    'zoom',
    'latitude',
    'longitude',
  )
  const numbers = [zoom, latitude, longitude, pitch === undefined ? bearing : (bearing ?? 0), pitch]
  const view = numbers.flatMap((number) => (number === undefined ? [] : decimal(number))).join('/')
  return (style === 'bare' ? view : `map=${view}`) + (params.length ? `&${stringify(params)}` : '')
}

export const map: Convention<MapView> = {
  kind: 'map',
  parse: parseMap,
  format: formatMap,
  describe: ({ zoom, latitude, longitude, bearing, pitch }) =>
    `A map at latitude ${latitude}, longitude ${longitude}, zoom ${zoom}${bearing ? `, bearing ${bearing}°` : ''}${pitch ? `, pitch ${pitch}°` : ''}`,
  rule: [/^map=/, 'A map view is map=zoom/latitude/longitude, with a latitude within ±90'],
}
