import { percentDecode } from '../core/decode.js'
import type { Kind } from './registry.js'

/** Conventions that count lines and characters, which any text document's source has. */
export const IN_SOURCE: Kind[] = ['lines', 'text-range', 'match']
/** Conventions that quote words. */
export const PASSAGES: Kind[] = ['text', 'search', 'words', 'liveurl']
const IN_PAGE: Kind[] = [...PASSAGES, 'xpath', 'slide', 'oauth', 'map', 'route', 'hashbang']

export interface MediaType {
  mediaTypes: RegExp
  /** With a space between them. */
  extensions: string
  /** Those that the type defines, likeliest first. */
  conventions: Kind[]
}

/** What `identify` knows without opening a document. The first row that matches wins, so general ones come last. */
export const MEDIA_TYPES = {
  html: { mediaTypes: /^text\/html$/, extensions: 'html htm shtml', conventions: [...IN_PAGE, 'id', 'top'] },
  xhtml: {
    mediaTypes: /^application\/xhtml\+xml$/,
    extensions: 'xhtml xht',
    conventions: [...IN_PAGE, 'xpointer', 'id', 'top'],
  },
  svg: {
    mediaTypes: /^image\/svg\+xml$/,
    extensions: 'svg',
    conventions: ['svg-view', 'media', 'xpointer', 'id'],
  },
  rdf: { mediaTypes: /^application\/(rdf|owl)\+xml$/, extensions: 'rdf rdfs owl', conventions: ['rdf'] },
  turtle: {
    mediaTypes: /^(text\/(turtle|n3)|application\/n-triples)$/,
    extensions: 'ttl n3 nt',
    conventions: [...IN_SOURCE, 'rdf'],
  },
  xml: {
    mediaTypes: /[/+]xml$/,
    extensions: 'xml xsd xsl xslt opf atom rss tei wsdl nxml jats',
    conventions: ['xpointer', 'xpath', 'xml-id'],
  },
  csv: { mediaTypes: /^text\/csv$/, extensions: 'csv', conventions: ['csv'] },
  tsv: { mediaTypes: /^text\/tab-separated-values$/, extensions: 'tsv tab', conventions: ['csv'] },
  json: {
    mediaTypes: /[/+]json$/,
    extensions: 'json geojson jsonld webmanifest',
    conventions: ['json-pointer'],
  },
  yaml: {
    mediaTypes: /[/+](x-)?yaml$/,
    extensions: 'yaml yml',
    conventions: [...PASSAGES, ...IN_SOURCE, 'top', 'json-pointer'],
  },
  pdf: { mediaTypes: /^application\/pdf$/, extensions: 'pdf', conventions: ['pdf'] },
  epub: { mediaTypes: /^application\/epub\+zip$/, extensions: 'epub', conventions: ['cfi'] },
  media: {
    mediaTypes: /^(audio|video|image)\/|^application\/ogg$/,
    extensions: 'mp4 m4v webm ogv mov mkv avi mp3 m4a ogg oga opus wav flac png jpg jpeg gif webp avif',
    conventions: ['media', 'video-time'],
  },
  archive: {
    mediaTypes: /^application\/(x-)?(zip|gzip|tar|xz|bzip2|octet-stream)$/,
    extensions: 'whl egg zip gz tgz tar xz bz2',
    conventions: ['package-hash'],
  },
  text: {
    mediaTypes: /^text\/|[/+](javascript|toml)$/,
    extensions: 'txt text md markdown rst log js mjs jsx ts tsx css py rb rs go c h cpp java sh toml',
    conventions: [...PASSAGES, ...IN_SOURCE],
  },
} satisfies Record<string, MediaType>

/** The first of `types` that has this media type, or this extension, such as `csv` or `.csv`. */
export function findType<Type extends MediaType>(types: Type[], name = ''): Type | undefined {
  const [essence = ''] = name.toLowerCase().split(';')
  const bare = essence.trim().replace(/^\./, '')
  return types.find(
    ({ mediaTypes, extensions }) => mediaTypes.test(bare) || extensions.split(' ').includes(bare),
  )
}

/** The extension in a link's path. */
export function extensionOf(base: string): string | undefined {
  const [address = ''] = base.split('?')
  const path = address.replace(/^([a-z][\w+.-]*:)?\/\/[^/]*/i, '')
  return /\.(\w{1,12})$/.exec(percentDecode(path))?.[1]
}

/** The conventions of a media type or an extension, if it is a known one. */
export const conventionsOf = (name: string | undefined): Kind[] | undefined =>
  findType<MediaType>(Object.values(MEDIA_TYPES), name)?.conventions
