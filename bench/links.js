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
  '2 KB value': links((n) => ({ doc: filler(n) })),
}

/** The worst case for `get` and `update`, which pass over a pair by its first letter. */
export const ALIKE_KEYS = links((n) =>
  Object.fromEntries(Array.from({ length: 8 }, (_, index) => [`key${index}`, pick(WORDS, n + index)])),
)
