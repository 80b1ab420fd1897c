/** Stands between blocks in flat text. No search term crosses it. */
export const BLOCK_BREAK = '\u2029'

/** Stands where a block ended, in text that is searched across blocks. It counts as a space. */
export const BLOCK_JOINT = '\u2028'

export const SPACE = 32
export const BREAK = 10

export interface Span {
  start: number
  end: number
}

/** Text made ready for searching: case and accents gone, and each run of whitespace one `SPACE` or `BREAK`. */
export interface Folded {
  source: string
  units: Uint16Array
  /** Where in `source` each unit came from, and then the length of `source`. */
  origins: Uint32Array
  /** From an index: a pattern can stand only `shift` units before one of these ascending places. */
  candidates?(pattern: Uint16Array): { places: Uint32Array; shift: number } | undefined
}

/** Letters that collation takes for others, though Unicode gives them no decomposition. */
const ALIKE: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  đ: 'd',
  ð: 'd',
  ł: 'l',
  ħ: 'h',
  ς: 'σ',
}
const KANA_DISTANCE = 0x60

let collator: Intl.Collator | undefined
const folds = new Map<string, string>()

/** A stand-in that all characters of equal primary collation weight share. The collator has the last word. */
function foldCharacter(character: string): string {
  collator ??= new Intl.Collator('en', { sensitivity: 'base' })
  const { compare } = collator
  // Browsers' find-in-page takes typographic quotes for plain ones.
  if ('‘’“”'.includes(character)) return '‘’'.includes(character) ? "'" : '"'
  const parts = [...character.normalize('NFKD').toLowerCase()].filter((part) => compare(part, '') !== 0)
  const plain = parts
    .map(
      (part) =>
        ALIKE[part] ??
        (/[ァ-ヶ]/.test(part) ? String.fromCharCode(part.charCodeAt(0) - KANA_DISTANCE) : part),
    )
    .join('')
  return compare(plain, character) === 0 && !/\s/.test(plain) ? plain : character.toLowerCase()
}

function foldOnce(character: string): string {
  if (folds.size > 50_000) folds.clear()
  if (!folds.has(character))
    folds.set(character, /[^\S\ufeff]/.test(character) ? ' ' : foldCharacter(character))
  return folds.get(character) as string
}

/** With `exact`, only whitespace is folded. */
export function fold(source: string, exact = false): Folded {
  let units = new Uint16Array(source.length + 1)
  let origins = new Uint32Array(source.length + 1)
  let size = 0
  const append = (unit: number, origin: number): void => {
    if (size === units.length) {
      const [oldUnits, oldOrigins] = [units, origins]
      units = new Uint16Array(size * 2)
      origins = new Uint32Array(size * 2)
      units.set(oldUnits)
      origins.set(oldOrigins)
    }
    units[size] = unit
    origins[size++] = origin
  }

  // By code point, since making a string of each character to look it up takes most of the time.
  const known = new Map<number, string>()
  for (let at = 0; at < source.length; at++) {
    const point = source.codePointAt(at) as number
    if (point > SPACE && point < 127) {
      append(point >= 65 && point <= 90 && !exact ? point + 32 : point, at)
      continue
    }
    let folded = point === SPACE ? ' ' : known.get(point)
    if (folded === undefined) {
      const character = String.fromCodePoint(point)
      folded = exact && foldOnce(character) !== ' ' ? character : foldOnce(character)
      known.set(point, folded)
    }
    if (folded === ' ') {
      const previous = units[size - 1]
      if (previous !== SPACE && previous !== BREAK) append(SPACE, at)
      if (source[at] === BLOCK_BREAK) units[size - 1] = BREAK
    } else for (let index = 0; index < folded.length; index++) append(folded.charCodeAt(index), at)
    if (point > 0xffff) at++
  }
  append(0, source.length)
  return { source, units: units.subarray(0, size - 1), origins: origins.subarray(0, size) }
}

export const spanOf = ({ origins }: Folded, start: number, end: number): Span => ({
  start: origins[start] as number,
  end: origins[end] as number,
})

/** How many items of an ascending list come before `value`. */
export function countBelow(ascending: ArrayLike<number>, value: number): number {
  let [low, high] = [0, ascending.length]
  while (low < high) {
    const middle = (low + high) >>> 1
    if ((ascending[middle] as number) < value) low = middle + 1
    else high = middle
  }
  return low
}
