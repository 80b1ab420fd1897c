import type { Convention } from './convention.js'
import { type Cfi, cfi } from './conventions/cfi/cfi.js'
import { type Csv, csv } from './conventions/csv.js'
import { type Hashbang, hashbang } from './conventions/hashbang.js'
import { type ElementId, id } from './conventions/id.js'
import { type JsonPointer, jsonPointer } from './conventions/json-pointer.js'
import { type Lines, lines } from './conventions/lines.js'
import { type LiveUrl, liveUrl } from './conventions/liveurl.js'
import { type MapView, map } from './conventions/map.js'
import { match, type TextMatch } from './conventions/match.js'
import { type Media, media } from './conventions/media/media.js'
import { type OAuthResponse, oauth } from './conventions/oauth.js'
import { type PackageHash, packageHash } from './conventions/package-hash.js'
import { type Pairs, pairs } from './conventions/pairs.js'
import { type Pdf, pdf } from './conventions/pdf.js'
import { type RdfTerm, rdf } from './conventions/rdf.js'
import { type Route, route } from './conventions/route.js'
import { type Search, search } from './conventions/search.js'
import { type Slide, slide } from './conventions/slide.js'
import { type SvgView, svgView } from './conventions/svg-view.js'
import { type TextFragment, text } from './conventions/text.js'
import { type TextRange, textRange } from './conventions/text-range.js'
import { type Top, top } from './conventions/top.js'
import { type VideoTime, videoTime } from './conventions/video-time.js'
import { type Words, words } from './conventions/words.js'
import { type XmlId, xmlId } from './conventions/xml-id.js'
import { type XPath, xpath } from './conventions/xpath.js'
import { type XPointer, xpointer } from './conventions/xpointer.js'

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
