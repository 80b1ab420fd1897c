// How `pack`, `unpack`, `seal` and `unseal` take and give values.
import { get } from '../../core/read.js'
import { FAILED, Failure } from '../failure.js'
import { ENCODING, flag, operand, wholeNumber } from '../usage.js'
import { readText } from './files.js'
import { print, safeJson, safeText, write } from './terminal.js'

export const VALUE_INPUT = [
  operand('[json]', 'without it, the value is read from standard input'),
  flag('--input <file>', 'read the value from a file'),
  flag('--text', 'take the value as text, not JSON'),
  ENCODING,
]

export const ENCODED_INPUT = [
  operand('[text]', 'without it, the text is read from standard input'),
  flag('--input <file>', 'read the text from a file'),
  flag('--param <key>', 'the text is a link, and this parameter holds the value'),
  flag('--text', 'print a string as it is, not as JSON'),
  ENCODING,
]

export const VALUE_LIMIT = wholeNumber('--max-bytes <n>', 'the limit on the value (default: 16 MiB)')

const MAX_INPUT = 64 * 1024 * 1024

export interface ValueOptions {
  input?: string
  encoding?: string
  text?: boolean
  param?: string
  maxBytes?: number
}

async function given(
  argument: string | undefined,
  { input, encoding, maxBytes = 0 }: ValueOptions,
): Promise<string> {
  if (argument !== undefined && input !== undefined) throw new Failure('Give a value or --input, not both')
  return argument ?? readText(input, Math.max(MAX_INPUT, 2 * maxBytes), encoding)
}

export async function readValue(argument: string | undefined, options: ValueOptions): Promise<unknown> {
  const text = await given(argument, options)
  if (options.text) return text
  let value: unknown
  try {
    value = JSON.parse(text)
  } catch {
    // JSON's own message would quote the value, which may be a secret.
    throw new Failure('The value is not JSON; add --text to take it as text, or name a file with --input')
  }
  const numbers = /\d{16}/.test(text)
    ? text
        .replace(/\\./g, '')
        .replace(/"[^"]*"/g, '')
        .match(/[\d.eE+-]+/g)
    : []
  if (
    numbers?.some(
      (number) => /^-?\d+$/.test(number) && Number.isFinite(+number) && BigInt(number) !== BigInt(+number),
    )
  ) {
    throw new Failure('The JSON holds an integer that JavaScript would round; quote it, or add --text')
  }
  return value
}

/** A packed or sealed text, by itself or in a link's parameter. */
export async function readEncoded(argument: string | undefined, options: ValueOptions): Promise<string> {
  const text = (await given(argument, options)).trim()
  if (options.param === undefined && text.includes('#'))
    throw new Failure('That is a link; name its parameter with --param KEY')
  const value = options.param === undefined ? text : get(text, options.param)
  if (value === null) throw new Failure(`The link has no parameter "${options.param}"`, FAILED)
  return value
}

export function printValue(value: unknown, { text }: ValueOptions): Promise<void> {
  if (text && typeof value === 'string') return write(process.stdout.isTTY ? safeText(value) : value)
  try {
    return print(safeJson(value))
  } catch {
    throw new Failure('The value is nested too deeply to print', FAILED)
  }
}
