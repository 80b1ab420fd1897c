// CSS Syntax, "Tokenization", for the tokens that are or hide an address.

const STRING = `"[^"\\\\\\n]*(?:\\\\.[^"\\\\\\n]*)*"?|'[^'\\\\\\n]*(?:\\\\.[^'\\\\\\n]*)*'?`
const UNQUOTED = `[^\\s"'()\\\\]*(?:\\\\(?:[\\da-f]{1,6}\\s?|[^\\n])[^\\s"'()\\\\]*)*`
/** The addresses in these rules name a namespace, or try what a browser supports. They are never loaded. */
const PRELUDE = '@(?:namespace|supports|(?:-moz-)?document)\\b[^{;]*'
/** The groups are what leads to an address, a string, and an address without quotes. */
const TOKEN = new RegExp(
  `/\\*.*?(?:\\*/|$)|\\\\.|${PRELUDE}|(?<![\\w-])(url\\(\\s*|@import\\s*(?=["'])|(?:-webkit-)?image-set\\()(?:(${STRING})|(${UNQUOTED})(?=\\s*\\)))?|${STRING}`,
  'gis',
)
/** In `image-set("a.png" 1x, "b.png" 2x)`, a string after a comma is an address too. */
const NEXT_CANDIDATE = new RegExp(
  `(\\s*(?:(?:[\\d.]+[a-z]+|type\\([^()]*\\))\\s*){0,2},?\\s*)(${STRING})`,
  'isy',
)
const MAY_HOLD_ADDRESS = /url\(|@import|image-set\(/i
const ESCAPE = /\\(?:([\da-f]{1,6})\s?|\r?\n|(.))/gis
const MAX_CODE_POINT = 0x10ffff

export const unescapeCss = (written: string): string =>
  written.replace(ESCAPE, (_, hex: string | undefined, character: string = '') => {
    if (hex === undefined) return character
    const code = Number.parseInt(hex, 16)
    return code > 0 && code <= MAX_CODE_POINT ? String.fromCodePoint(code) : '\ufffd'
  })

/** Finds the addresses in a style sheet or in declarations, and gives the span of each, without its quotes. */
export function scanCss(css: string, onAddress: (start: number, end: number) => void): void {
  if (!MAY_HOLD_ADDRESS.test(css)) return
  const onString = (string: string, start: number): void => {
    if (string.length > 2 && string.at(-1) === string[0]) onAddress(start + 1, start + string.length - 1)
  }
  TOKEN.lastIndex = 0
  for (let token = TOKEN.exec(css); token; token = TOKEN.exec(css)) {
    const { 1: lead, 2: string, 3: unquoted, index } = token
    if (lead === undefined) continue
    const start = index + lead.length
    const isSet = /set\($/i.test(lead)
    if (string) onString(string, start)
    else if (unquoted && !isSet) onAddress(start, start + unquoted.length)
    NEXT_CANDIDATE.lastIndex = TOKEN.lastIndex
    for (let next = isSet && NEXT_CANDIDATE.exec(css); next; next = NEXT_CANDIDATE.exec(css)) {
      onString(next[2] as string, next.index + (next[1] as string).length)
      TOKEN.lastIndex = NEXT_CANDIDATE.lastIndex
    }
  }
}
