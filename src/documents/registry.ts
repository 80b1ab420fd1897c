import { HpurlError } from '../base/error.js'
import { findType, MEDIA_TYPES, type MediaType } from '../fragments/media-type.js'
import type { Kind } from '../fragments/registry.js'
import { MAX_BYTES, MAX_MARKUP_BYTES } from './limits.js'
import type { Content, Reader, ReaderHost } from './reader.js'

export interface DocumentType extends MediaType {
  name: string
  maxBytes: number
  /** It has no lines or characters to select. */
  isBinary?: true
  /** It may declare its encoding, and an element's id comes before a line of its source. */
  markup?: 'html' | 'xml'
  /** Its reader can answer from the head of a stream. */
  readsHeads?: true
  /** How its content begins, for a document of no given type. */
  signature?: RegExp
  /** A zip archive is of this type if its directory has this entry. */
  zipEntry?: RegExp
  /** The conventions that suggest this type, for content that does not show one. */
  impliedBy?: Kind[]
  load(): Promise<{ read(content: Content, host: ReaderHost): Reader }>
}

export const PLAIN_TEXT: DocumentType = {
  name: 'text',
  ...MEDIA_TYPES.text,
  maxBytes: MAX_BYTES,
  load: () => import('./formats/text/text.js'),
}

/**
 * Every type that can be opened. The first that matches wins, so general ones come last. An entry states its
 * `mediaTypes`, `extensions` and `conventions` itself, or shares the row that `identify` has for them.
 */
export const DOCUMENT_TYPES: DocumentType[] = [
  {
    name: 'pdf',
    ...MEDIA_TYPES.pdf,
    maxBytes: MAX_BYTES,
    isBinary: true,
    signature: /^%PDF-/,
    load: () => import('./formats/pdf/pdf.js'),
  },
  {
    name: 'epub',
    ...MEDIA_TYPES.epub,
    maxBytes: MAX_BYTES,
    isBinary: true,
    signature: /^PK\x03\x04.{26}mimetype/s,
    // Many books do not have `mimetype` first, though they should.
    zipEntry: /PK\x01\x02.{42}META-INF\/container\.xml/s,
    impliedBy: ['cfi'],
    load: () => import('./formats/epub/epub.js'),
  },
  {
    name: 'archive',
    ...MEDIA_TYPES.archive,
    maxBytes: MAX_BYTES,
    isBinary: true,
    signature: /^PK\x03\x04/,
    load: () => import('./formats/media.js'),
  },
  {
    name: 'svg',
    ...MEDIA_TYPES.svg,
    maxBytes: MAX_MARKUP_BYTES,
    markup: 'xml',
    signature: /^(<[?!][^<]*)*<svg[\s>]/,
    load: () => import('./formats/svg/svg.js'),
  },
  {
    name: 'xhtml',
    ...MEDIA_TYPES.xhtml,
    maxBytes: MAX_MARKUP_BYTES,
    markup: 'xml',
    signature: /^<\?xml[^<]*(<![^<]*)*<html[\s>]/,
    load: () => import('./formats/html/xhtml.js'),
  },
  {
    name: 'html',
    ...MEDIA_TYPES.html,
    maxBytes: MAX_MARKUP_BYTES,
    markup: 'html',
    signature:
      /^(<!--[^<]*)*<(!doctype html|html|head|body|meta|title|div|p|h[1-6]|ul|ol|table|main|section|article)[\s>]/i,
    load: () => import('./formats/html/html.js'),
  },
  {
    name: 'rdf',
    ...MEDIA_TYPES.rdf,
    maxBytes: MAX_MARKUP_BYTES,
    markup: 'xml',
    load: () => import('./formats/xml/xml.js'),
  },
  {
    name: 'xml',
    ...MEDIA_TYPES.xml,
    maxBytes: MAX_MARKUP_BYTES,
    markup: 'xml',
    signature: /^<[?!\p{L}_]/u,
    load: () => import('./formats/xml/xml.js'),
  },
  {
    name: 'turtle',
    ...MEDIA_TYPES.turtle,
    maxBytes: MAX_BYTES,
    load: () => import('./formats/text/text.js'),
  },
  {
    name: 'csv',
    ...MEDIA_TYPES.csv,
    maxBytes: MAX_BYTES,
    readsHeads: true,
    impliedBy: ['csv'],
    load: () => import('./formats/csv/csv.js'),
  },
  {
    name: 'tsv',
    ...MEDIA_TYPES.tsv,
    maxBytes: MAX_BYTES,
    readsHeads: true,
    load: () => import('./formats/csv/tsv.js'),
  },
  {
    name: 'notebook',
    mediaTypes: /^application\/x-ipynb\+json$/,
    extensions: 'ipynb',
    conventions: ['json-pointer'],
    maxBytes: MAX_BYTES,
    signature: /^\{\s*"(cells"\s*:\s*\[\s*\{.*"cell_type|nbformat)"/s,
    load: () => import('./formats/notebook/notebook.js'),
  },
  {
    name: 'json',
    ...MEDIA_TYPES.json,
    maxBytes: MAX_BYTES,
    signature: /^(\{\s*["}]|\[\s*([[{"\]]|-?\d[\d.e+-]*\s*[,\]]\s*($|[\d"[{-])|true|false|null))/,
    impliedBy: ['json-pointer'],
    load: () => import('./formats/json/json.js'),
  },
  {
    name: 'yaml',
    ...MEDIA_TYPES.yaml,
    maxBytes: MAX_BYTES,
    load: () => import('./formats/yaml/yaml.js'),
  },
  {
    name: 'media',
    ...MEDIA_TYPES.media,
    maxBytes: MAX_BYTES,
    isBinary: true,
    impliedBy: ['media', 'video-time'],
    load: () => import('./formats/media.js'),
  },
  {
    name: 'markdown',
    mediaTypes: /^text\/(x-)?markdown$/,
    extensions: 'md markdown mdown mkd',
    conventions: MEDIA_TYPES.text.conventions,
    maxBytes: MAX_BYTES,
    load: () => import('./formats/markdown/markdown.js'),
  },
  {
    name: 'markdown',
    mediaTypes: /^text\/mdx$/,
    extensions: 'mdx',
    conventions: MEDIA_TYPES.text.conventions,
    maxBytes: MAX_BYTES,
    load: () => import('./formats/markdown/mdx.js'),
  },
  PLAIN_TEXT,
]

/** The type that has this media type or extension. */
export const typeNamed = (name: string | undefined): DocumentType | undefined =>
  findType(DOCUMENT_TYPES, name)

/** The type that the `type` option names, if it is given. */
export function declaredType(name: string | undefined): DocumentType | undefined {
  const type = typeNamed(name)
  if (type || !name) return type
  throw new HpurlError('UNSUPPORTED_TYPE', `"${name}" is not a type that can be read; try text/plain`)
}
