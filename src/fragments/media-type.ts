import { percentDecode } from '../core/decode.js'
import type { Kind } from './registry.js'

export const IN_SOURCE: Kind[] = ['lines', 'text-range', 'match']
export const PASSAGES: Kind[] = ['text', 'search', 'words', 'liveurl']
const IN_PAGE: Kind[] = [...PASSAGES, 'xpath', 'slide', 'oauth', 'map', 'route', 'hashbang']

interface FamilyRow {
  types: RegExp
  extensions: string
  /** The conventions that the family defines, likeliest first. */
  kinds: Kind[]
}

/** The first row that matches wins, so the general ones come last. */
export const FAMILIES = {
  html: { types: /^text\/html$/, extensions: 'html htm shtml', kinds: [...IN_PAGE, 'id', 'top'] },
  xhtml: {
    types: /^application\/xhtml\+xml$/,
    extensions: 'xhtml xht',
    kinds: [...IN_PAGE, 'xpointer', 'id', 'top'],
  },
  svg: { types: /^image\/svg\+xml$/, extensions: 'svg', kinds: ['svg-view', 'media', 'xpointer', 'id'] },
  rdf: { types: /^application\/(rdf|owl)\+xml$/, extensions: 'rdf rdfs owl', kinds: ['rdf'] },
  turtle: {
    types: /^(text\/(turtle|n3)|application\/n-triples)$/,
    extensions: 'ttl n3 nt',
    kinds: [...IN_SOURCE, 'rdf'],
  },
  xml: {
    types: /[/+]xml$/,
    extensions: 'xml xsd xsl xslt opf atom rss tei wsdl',
    kinds: ['xpointer', 'xpath', 'xml-id'],
  },
  csv: { types: /^text\/csv$/, extensions: 'csv', kinds: ['csv'] },
  tsv: { types: /^text\/tab-separated-values$/, extensions: 'tsv tab', kinds: ['csv'] },
  json: { types: /[/+]json$/, extensions: 'json geojson jsonld webmanifest', kinds: ['json-pointer'] },
  pdf: { types: /^application\/pdf$/, extensions: 'pdf', kinds: ['pdf'] },
  epub: { types: /^application\/epub\+zip$/, extensions: 'epub', kinds: ['cfi'] },
  media: {
    types: /^(audio|video|image)\/|^application\/ogg$/,
    extensions: 'mp4 m4v webm ogv mov mkv avi mp3 m4a ogg oga opus wav flac png jpg jpeg gif webp avif',
    kinds: ['media', 'video-time'],
  },
  archive: {
    types: /^application\/(x-)?(zip|gzip|tar|xz|bzip2|octet-stream)$/,
    extensions: 'whl egg zip gz tgz tar xz bz2',
    kinds: ['package-hash'],
  },
  text: {
    types: /^text\/|[/+](javascript|yaml|toml)$/,
    extensions:
      'txt text md markdown rst log js mjs jsx ts tsx css py rb rs go c h cpp java sh yml yaml toml',
    kinds: [...PASSAGES, ...IN_SOURCE],
  },
} satisfies Record<string, FamilyRow>

export type Family = keyof typeof FAMILIES

/** The family of a media type, or of an extension such as `csv`. */
export function familyOfType(type: string): Family | undefined {
  const name = (type.split(';')[0] as string).trim().toLowerCase().replace(/^\./, '')
  const rows = Object.entries(FAMILIES) as [Family, FamilyRow][]
  return rows.find(
    ([, { types, extensions }]) => types.test(name) || extensions.split(' ').includes(name),
  )?.[0]
}

/** The family of the extension in a link's path. */
export function familyOfLink(base: string): Family | undefined {
  const path = base.split('?')[0]?.replace(/^([a-z][\w+.-]*:)?\/\/[^/]*/i, '') as string
  const extension = /\.(\w{1,12})$/.exec(percentDecode(path))?.[1]
  return extension ? familyOfType(extension) : undefined
}
