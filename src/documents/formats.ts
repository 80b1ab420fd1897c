import type { Family } from '../fragments/media-type.js'
import type { Format } from './types.js'

const text = () => import('./text.js')
const xml = () => import('./xml.js')
const csv = () => import('./csv.js')
const media = () => import('./media.js')

/** Each parser is loaded when a document of its type first comes. */
export const FORMATS: Record<Family, () => Promise<Format>> = {
  html: () => import('./html.js'),
  xhtml: () => import('./xhtml.js'),
  svg: () => import('./svg.js'),
  rdf: xml,
  turtle: text,
  xml,
  csv,
  tsv: csv,
  json: () => import('./json.js'),
  pdf: () => import('./pdf.js'),
  epub: () => import('./epub.js'),
  media,
  archive: media,
  text,
}
