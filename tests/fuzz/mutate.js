/** Mulberry32: a whole number below `limit`, the same series for the same seed. */
export function randomFrom(seed) {
  let state = seed
  return (limit) => {
    state = (state + 0x6d2b79f5) | 0
    let mixed = Math.imul(state ^ (state >>> 15), state | 1)
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61)
    return ((mixed ^ (mixed >>> 14)) >>> 0) % limit
  }
}

const PIECES = [
  ...'#?&=%+,;:/\\!@$~^*-_.()[]{}<>"\'| \t\n\r\x00019aLé東',
  ...[
    '😀',
    '\ud83d',
    '\u2029',
    '\ufeff',
    '%FF',
    '%00',
    '%2C',
    '%25',
    ':~:',
    '99999999999999999999999',
    '__proto__',
    'constructor',
    '..',
    '1e9',
  ],
]

/** One to three random edits, some of which borrow from the other samples. */
export function mutate(samples, random) {
  const pick = (list) => list[random(list.length)]
  let text = pick(samples)
  for (let edits = 1 + random(3); edits > 0; edits--) {
    const at = random(text.length + 1)
    if (random(4) === 0) {
      // In place, which keeps the offsets of a binary file and the groups of base64.
      text = text.slice(0, at) + text.charAt(random(text.length + 1)) + text.slice(at + 1)
      continue
    }
    const insertions = [
      () => '',
      () => pick(PIECES),
      () => pick(PIECES),
      () => pick(samples).slice(random(30)).slice(0, random(20)),
      () => text.slice(at, at + random(8)).repeat(random(6)),
    ]
    text = text.slice(0, at) + pick(insertions)() + text.slice(at + (random(2) ? 0 : random(5)))
  }
  return text
}
