const WORDS = [
  'owl',
  'heron',
  'kestrel',
  'wren',
  'osprey',
  'swift',
  'plover',
  'crane',
  'ibis',
  'tern',
  'lark',
]
const FOREIGN = [
  '東京の天気',
  'größe ändern',
  'привет мир',
  'café crème',
  '서울 여행',
  'ελληνικά 😀',
  'año nuevo',
]
const pick = (list, n) => list[n % list.length]

const filler = (n) => {
  let text = ''
  for (let state = n + 1; text.length < 2048; ) {
    state = (state * 48271) % 2147483647
    text += state.toString(36)
  }
  return text.slice(0, 2048)
}

const formEncoded = (params) => `${new URLSearchParams(params)}`
const percentEncoded = (params) => formEncoded(params).replaceAll('+', '%20')
const unicode = (n) => ({
  q: pick(FOREIGN, n),
  city: pick(FOREIGN, n * 3 + 1),
  note: `${pick(FOREIGN, n * 5)} ${n}`,
})

const KEYS =
  `id q page sort filter view tab lang ref session redirect_uri utm_source utm_campaign user from to
  category next token mode limit offset path search returnTo projectId state theme`.split(/\s+/)

const uuid = (n) =>
  [8, 4, 4, 4, 12]
    .map((length, part) =>
      `${(Math.imul(n + part + 1, 2654435761) >>> 0).toString(16)}`.repeat(3).slice(0, length),
    )
    .join('-')

const VALUES = [
  uuid,
  (n) => `/${pick(WORDS, n)}/${n}/${pick(WORDS, n * 3)}`,
  (n) => `${pick(WORDS, n)} and ${pick(WORDS, n * 5)}`,
  (n) => n % 97,
  (n) => pick(WORDS, n),
]

/** Two to seven keys, in an order that changes from link to link. */
const varied = (n) =>
  Object.fromEntries(
    Array.from({ length: 2 + (n % 6) }, (_, index) => [
      pick(KEYS, Math.imul(n * 7 + index + 1, 2654435761) >>> 8),
      pick(VALUES, n + index)(n + index),
    ]),
  )

// Through JSON, so that each link is one flat string, as one from `location` or a file is.
const links = (params, spell = percentEncoded) =>
  JSON.parse(
    JSON.stringify(
      Array.from({ length: 1000 }, (_, n) => `https://shop.example/items/${n}#list?${spell(params(n))}`),
    ),
  )

export const WORKLOADS = {
  '2 pairs': links((n) => ({ id: n * 37, tab: pick(WORDS, n) })),
  '8 pairs': links((n) => ({
    q: pick(WORDS, n),
    page: (n % 40) + 1,
    sort: pick(['name', 'price'], n),
    desc: n % 3 === 0,
    min: n * 3,
    max: n * 7 + 0.5,
    view: pick(['grid', 'list', 'map'], n),
    owner: pick(WORDS, n * 7) + n,
  })),
  Unicode: links(unicode),
  'Unicode with + for spaces': links(unicode, formEncoded),
  'keys that vary': links(varied, formEncoded),
  '2 KB value': links((n) => ({ doc: filler(n) })),
}

/** Peers give such a value up, raw, so their answers differ from the standard's. */
export const BAD_ESCAPES = links(
  (n) => `off=${n % 90}%&name=M%FCller${n}&q=${pick(WORDS, n)}%E2%82&tab=${pick(WORDS, n * 3)}`,
  String,
)

/** The worst case for `get` and `update`, which pass over a pair by its first letter. */
export const ALIKE_KEYS = links((n) =>
  Object.fromEntries(Array.from({ length: 8 }, (_, index) => [`key${index}`, pick(WORDS, n + index)])),
)
