import { type Cfi, cfi } from './cfi.js'
import type { Convention } from './convention.js'
import { type Csv, csv } from './csv.js'
import { type Hashbang, hashbang } from './hashbang.js'
import { type ElementId, id } from './id.js'
import { type JsonPointer, jsonPointer } from './json-pointer.js'
import { type Lines, lines } from './lines.js'
import { type LiveUrl, liveUrl } from './liveurl.js'
import { type MapView, map } from './map.js'
import { match, type TextMatch } from './match.js'
import { type Media, media } from './media.js'
import { type OAuthResponse, oauth } from './oauth.js'
import { type PackageHash, packageHash } from './package-hash.js'
import { type Pairs, pairs } from './pairs.js'
import { type Pdf, pdf } from './pdf.js'
import { type RdfTerm, rdf } from './rdf.js'
import { type Route, route } from './route.js'
import { type Search, search } from './search.js'
import { type Slide, slide } from './slide.js'
import { type SvgView, svgView } from './svg-view.js'
import { type TextFragment, text } from './text.js'
import { type TextRange, textRange } from './text-range.js'
import { type Top, top } from './top.js'
import { type VideoTime, videoTime } from './video-time.js'
import { type Words, words } from './words.js'
import { type XmlId, xmlId } from './xml-id.js'
import { type XPath, xpath } from './xpath.js'
import { type XPointer, xpointer } from './xpointer.js'

/**
 * One meaning of a fragment. `kind` tells which convention it follows.
 *
 * @example
 * type MediaReading = Extract<Reading, { kind: 'media' }>
 */
export type Reading =
  | TextFragment
  | Cfi
  | SvgView
  | XPointer
  | Search
  | Words
  | XPath
  | OAuthResponse
  | TextRange
  | TextMatch
  | PackageHash
  | Lines
  | Csv
  | Media
  | VideoTime
  | Pdf
  | MapView
  | LiveUrl
  | Slide
  | Route
  | Hashbang
  | JsonPointer
  | Pairs
  | Top
  | ElementId
  | XmlId
  | RdfTerm

export type Kind = Reading['kind']

/** From the most telling shape to the least, which is their order when the media type is not known. */
export const CONVENTIONS: readonly Convention<Reading>[] = [
  text,
  cfi,
  svgView,
  xpointer,
  search,
  words,
  xpath,
  oauth,
  textRange,
  match,
  packageHash,
  lines,
  csv,
  media,
  videoTime,
  pdf,
  map,
  liveUrl,
  slide,
  route,
  hashbang,
  jsonPointer,
  pairs,
  top,
  id,
  xmlId,
  rdf,
]
