import type { Family } from '../fragments/media-type.js'
import type { Format } from './types.js'

const text = () => import('./formats/text/text.js')
const xml = () => import('./formats/xml/xml.js')
const csv = () => import('./formats/csv/csv.js')
const media = () => import('./formats/media.js')

/** Each parser is loaded when a document of its type first comes. */
export const FORMATS: Record<Family, () => Promise<Format>> = {
  html: () => import('./formats/html/html.js'),
  xhtml: () => import('./formats/html/xhtml.js'),
  svg: () => import('./formats/svg/svg.js'),
  rdf: xml,
  turtle: text,
  xml,
  csv,
  tsv: csv,
  json: () => import('./formats/json/json.js'),
  pdf: () => import('./formats/pdf/pdf.js'),
  epub: () => import('./formats/epub/epub.js'),
  media,
  archive: media,
  text,
}
