// RFC 8259. `JSON.parse` gives no places, rounds numbers, and builds many times the text in memory.
import { badDocument, COST, nodeMeter } from '../../limits.js'
import type { Content } from '../../reader.js'

const SPACE = /[ \t\r\n]*/y
const LITERAL = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null/y
const PLAIN_CHARACTERS = /[^"\\\0-\x1f]*/y
const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y

/** Where every value stands. Values are numbered as they begin, so a container's follow it. */
export interface Places {
  count: number
  starts: Uint32Array
  ends: Uint32Array
  /** Where a member's key starts. */
  keys: Uint32Array
  /** The number of the first value after this one and all inside it. */
  after: Uint32Array
}

const closerOf = (opener: string | undefined): string | undefined =>
  opener === '{' ? '}' : opener === '[' ? ']' : undefined

/** Where a match at `from` ends, or -1. */
function endOf(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from
  return pattern.test(text) ? pattern.lastIndex : -1
}

/** Where the string at `start` ends; or where it goes wrong, as a negative number. */
export function endOfString(text: string, start: number): number {
  let at = endOf(PLAIN_CHARACTERS, text, start + 1)
  while (text[at] !== '"') {
    const afterEscape = endOf(ESCAPE, text, at)
    if (afterEscape < 0) return -at
    at = endOf(PLAIN_CHARACTERS, text, afterEscape)
  }
  return at + 1
}

/** Checks the text, and notes the places of its values. */
export function scanJson(content: Content): Places {
  const text = content.text()
  const spend = nodeMeter(content.options)
  // A value takes two characters or more. What is not written to takes no memory.
  const column = () => new Uint32Array(Math.floor(text.length / 2) + 2)
  const places = { count: 0, starts: column(), ends: column(), keys: column(), after: column() }
  const open: number[] = []
  let at = 0

  function expected(what: string, offset = at): never {
    const { line, column } = content.lines().positionAt(offset)
    const instead = offset < text.length ? JSON.stringify(text[offset]) : 'the end'
    badDocument(`The JSON is broken at line ${line}, column ${column}: expected ${what}, not ${instead}`)
  }

  function passSpace(): void {
    if (text.charCodeAt(at) <= 32) at = endOf(SPACE, text, at)
  }

  function pass(mark: string | undefined): boolean {
    passSpace()
    if (text[at] !== mark) return false
    at++
    return true
  }

  function passString(): void {
    const end = endOfString(text, at)
    at = end < 0 ? expected('a closing quote or a valid escape', -end) : end
  }

  function passKey(): void {
    passSpace()
    places.keys[places.count] = at
    if (text[at] !== '"') expected('a key in double quotes')
    passString()
    if (!pass(':')) expected('":"')
  }

  function finish(value: number): void {
    places.ends[value] = at
    places.after[value] = places.count
  }

  /** Passes a value. Of a container that is not empty it passes only the bracket, and gives `false`. */
  function passValue(): boolean {
    spend(COST.indexedValue)
    passSpace()
    const value = places.count++
    const closer = closerOf(text[at])
    places.starts[value] = at
    if (closer) {
      at++
      if (!pass(closer)) {
        open.push(value)
        return false
      }
    } else if (text[at] === '"') passString()
    else at = endOf(LITERAL, text, at) < 0 ? expected('a value') : LITERAL.lastIndex
    finish(value)
    return true
  }

  const closerOfOpen = (): string | undefined =>
    closerOf(text[places.starts[open.at(-1) as number] as number])

  do {
    if (open.length > 0 && closerOfOpen() === '}') passKey()
    if (!passValue()) continue
    while (open.length > 0 && !pass(',')) {
      if (!pass(closerOfOpen())) expected(`"," or "${closerOfOpen()}"`)
      finish(open.pop() as number)
    }
  } while (open.length > 0)
  passSpace()
  return at < text.length ? expected('the end') : places
}
