// RFC 8118, section 3, with RFC 3778's rules on case and overriding.

import { percentDecode } from '../../core/decode.js'
import { cut } from '../../core/link.js'
import { checkFragment, withFields } from '../arguments.js'
import { type Convention, count, decimal, defined, every } from '../convention.js'
import { escapeValue } from '../escape.js'

/** Lengths are in 1/72 inch from the page's top left. */
export interface Pdf {
  kind: 'pdf'
  /** The physical page, from 1. */
  page?: number | undefined
  nameddest?: string | undefined
  structelem?: string | undefined
  comment?: string | undefined
  zoom?: [scale: number] | [scale: number, left: number, top: number] | undefined
  /** PDF.js's `zoom=auto`, `page-width` and the like, with the numbers that follow. */
  zoomMode?: [mode: string, ...numbers: number[]] | undefined
  view?: [keyword: string, ...numbers: number[]] | undefined
  viewrect?: [left: number, top: number, width: number, height: number] | undefined
  highlight?: [left: number, right: number, top: number, bottom: number] | undefined
  /** A list of words, not a phrase. */
  search?: string[] | undefined
  /** From PDF.js: the words of `search` are one phrase. */
  phrase?: true | undefined
  pagemode?: string | undefined
  toolbar?: string | undefined
  navpanes?: string | undefined
  /** Only read; never fetched. */
  fdf?: string | undefined
  /** An embedded file, and the fragment that applies to it. */
  ef?: { name: string; fragment: string } | undefined
}

const VIEW_SIZES = { Fit: 0, FitB: 0, FitH: 1, FitBH: 1, FitV: 1, FitBV: 1, FitR: 4, XYZ: 3 }

const numbersIn = (texts: string[]): number[] | undefined =>
  every(texts, (text) => (/^-?(\d{1,15}(\.\d*)?|\.\d+)$/.test(text) ? +text + 0 : undefined))

const numbers =
  (...sizes: number[]) =>
  (value: string): number[] | undefined => {
    const found = numbersIn(value.split(','))
    return found && sizes.includes(found.length) ? found : undefined
  }

function parseView(value: string): Pdf['view'] {
  const [given = '', ...rest] = value.split(',')
  const [keyword, size] =
    Object.entries(VIEW_SIZES).find(([name]) => name.toLowerCase() === given.toLowerCase()) ?? []
  const found = numbersIn(rest)
  // Viewers take "FitH" without its number too.
  return keyword && found && (found.length === size || (size === 1 && !found.length))
    ? [keyword, ...found]
    : undefined
}

const ZOOM_MODE = /^(auto|page-(actual|fit|width|height)|Fit(B?[HV]?|R))$/

function parseZoomMode(value: string): Pdf['zoomMode'] {
  const [mode = '', ...rest] = value.split(',')
  const found = numbersIn(rest)
  return ZOOM_MODE.test(mode) && found && found.length <= 4 ? [mode, ...found] : undefined
}

/** PDF.js writes a destination's name with `escape`, so `ü` is `%FC` and `ő` is `%u0151`. */
function decodeName(text: string): string {
  const decoded = percentDecode(text)
  return /\ufffd|%u[\dA-F]{4}/.test(decoded) && !/%EF%BF%BD|%25u/i.test(text) ? unescape(text) : decoded
}

const name = (value: string): string | undefined => value || undefined

/** In the order of writing: a place before the view of it. */
const PARSERS: Record<string, (value: string) => unknown> = {
  page: (value) => (/^0*[1-9]\d*$/.test(value) ? count(value) : undefined),
  nameddest: name,
  structelem: name,
  comment: name,
  zoom: numbers(1, 3),
  view: parseView,
  viewrect: numbers(4),
  highlight: numbers(4),
  search: (value) => value.replace(/^"|"$/g, '').match(/\S+/g) ?? undefined,
  phrase: (value) => value === 'true' || undefined,
  pagemode: name,
  toolbar: name,
  navpanes: name,
  fdf: name,
}

/**
 * Reads PDF open parameters from left to right. An unknown or malformed one is skipped alone.
 *
 * @example
 * parsePdf('page=2#zoom=150') // { kind: 'pdf', page: 2, zoom: [150] }
 */
export function parsePdf(fragment: string): Pdf | undefined {
  checkFragment(fragment)
  const found: Record<string, unknown> = {}
  for (const { 0: item, index } of fragment.matchAll(/[^&#]+/g)) {
    // Viewers take a bare name for a destination.
    const [key, value = ''] = item === fragment && !item.includes('=') ? ['nameddest', item] : cut(item, '=')
    const command = key.toLowerCase()
    if (command === 'ef' && value) {
      found.ef = { name: percentDecode(value), fragment: fragment.slice(index + item.length + 1) }
      break
    }
    const text = command === 'nameddest' ? decodeName(value) : percentDecode(value)
    const zoomMode = command === 'zoom' && parseZoomMode(text)
    if (zoomMode) Object.assign(found, { zoomMode, zoom: undefined })
    const parsed = Object.hasOwn(PARSERS, command) ? PARSERS[command]?.(text) : undefined
    if (parsed === undefined) continue
    if (command === 'zoom') found.zoomMode = undefined
    if (command === 'page') found.nameddest = undefined
    if (command === 'nameddest') found.page = found.view = undefined
    found[command] = parsed
  }
  return Object.keys(found).length ? { kind: 'pdf', ...defined(found) } : undefined
}

/**
 * Writes PDF open parameters.
 *
 * @example
 * formatPdf({ kind: 'pdf', nameddest: 'intro', zoom: [150] }) // 'nameddest=intro&zoom=150'
 */
export function formatPdf(pdf: Pdf): string {
  withFields(pdf)
  const spell = (item: unknown): string => (typeof item === 'number' ? decimal(item) : escapeValue(`${item}`))
  const values = { ...pdf, zoom: pdf.zoom ?? pdf.zoomMode, search: pdf.search && `"${pdf.search.join(' ')}"` }
  const items = Object.keys(PARSERS).flatMap((command) => {
    const value = values[command as keyof Pdf]
    return value === undefined ? [] : `${command}=${[value].flat().map(spell)}`
  })
  if (pdf.ef) items.push(`ef=${escapeValue(pdf.ef.name)}`, pdf.ef.fragment)
  return items.filter(Boolean).join('&')
}

export const pdf: Convention<Pdf> = {
  kind: 'pdf',
  parse: (fragment, { typed }) => (typed || fragment.includes('=') ? parsePdf(fragment) : undefined),
  format: formatPdf,
  describe({ kind: _, page, nameddest, zoom, zoomMode, search, phrase, ef, ...others }) {
    const parts = [
      page && `page ${page}`,
      nameddest && `the destination "${nameddest}"`,
      zoom && `at ${zoom[0]}%`,
      zoomMode && `at the zoom "${zoomMode[0]}"`,
      search && `${phrase ? 'the phrase' : 'the first of the words'} "${search.join(' ')}"`,
      ...Object.entries(others).map(([command, value]) => `${command} ${value}`),
      ef && `the embedded file "${ef.name}"${ef.fragment && ` at #${ef.fragment}`}`,
    ]
    return `In a PDF, ${parts.filter(Boolean).join(', ')}`
  },
  rule: [/=/, 'PDF parameters look like page=2, nameddest=NAME, zoom=150 or search=WORD; pages count from 1'],
}
