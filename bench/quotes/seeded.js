/** Park and Miller's generator. It gives a whole number below the limit. */
export function randomFrom(seed) {
  let state = seed
  return (limit) => {
    state = (state * 48271) % 2147483647
    return state % limit
  }
}

export const sample = (items, count, random) =>
  items
    .map((item) => ({ item, order: random(1e9) }))
    .sort((a, b) => a.order - b.order)
    .slice(0, count)
    .map(({ item }) => item)

export const pick = (items, random) => items[random(items.length)]

/** A run of `least` to `most` of these words, as its first index and the one after its last. */
export function runOf(words, least, most, random) {
  const length = Math.min(words.length, least + random(most - least + 1))
  const from = random(words.length - length + 1)
  return [from, from + length]
}

const OTHER_WORDS = ['never', 'seven', 'green', 'always', 'harbour', 'quickly']

/** The words with a plain one of them replaced. Undefined if there is none. */
export function withWordChanged(words, random) {
  const plain = words.flatMap((word, index) => (/^\p{L}{2,20}$/u.test(word) ? index : []))
  if (plain.length === 0) return undefined
  const at = pick(plain, random)
  const others = OTHER_WORDS.filter((word) => word !== words[at].toLowerCase())
  return words.with(at, pick(others, random))
}
