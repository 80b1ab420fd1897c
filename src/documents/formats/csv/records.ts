import { parse } from '#csv-parse'
import { badDocument, COST, nodeMeter } from '../../limits.js'
import type { Content } from '../../reader.js'

const LENIENT = {
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  relax_quotes: true,
  skip_empty_lines: true,
}

const FIRST_BLOCK_LENGTH = 256
const USUAL_BLOCK_LENGTH = 64 * 1024

export interface RecordBatch {
  records: string[][]
  /** The text ends inside quotes. The parser forgives all else. */
  isCut: boolean
}

/** The whole records at the start of a text. */
export function parseBlock(text: string, delimiter: string): RecordBatch {
  try {
    return { records: parse(text, { ...LENIENT, delimiter }), isCut: false }
  } catch (error) {
    const { records: whole } = error as { records: number }
    return { records: whole ? parse(text, { ...LENIENT, delimiter, to: whole }) : [], isCut: true }
  }
}

const lineBreaksIn = (field: string): number => field.match(/\r\n?|\n/g)?.length ?? 0

/**
 * The records from a line on, with the line of each. They are parsed in growing blocks of whole lines. That keeps
 * memory flat, and spares csv-parse from building an error for each record that is wider than a title above them all.
 */
export function* recordsFrom(
  content: Content,
  delimiter: string,
  firstLine: number,
): Generator<{ fields: string[]; line: number }> {
  const text = content.text()
  const { lineAt, offsetAfter } = content.lines()
  const startOf = (line: number): number => offsetAfter(line - 1)
  let line = firstLine
  let length = FIRST_BLOCK_LENGTH
  while (startOf(line) < text.length) {
    const nextLine = lineAt(Math.min(startOf(line) + length, text.length)) + 1
    const block = text.slice(startOf(line), startOf(nextLine))
    if (block.length > USUAL_BLOCK_LENGTH * 2)
      nodeMeter(
        content.options,
        `The row at line ${line}, where a quote may be left open,`,
      )(block.length * COST.character)
    const { records, isCut } = parseBlock(block, delimiter)
    for (const fields of records) {
      while (/[\r\n]/.test(text.charAt(startOf(line)))) line++
      yield { fields, line }
      line += fields.reduce((lines, field) => lines + lineBreaksIn(field), 1)
    }
    if (!isCut) line = nextLine
    else if (startOf(nextLine) === text.length) {
      if (content.partial) return
      badDocument(`The CSV is broken: a quote that opens at or after line ${line} is never closed`)
    }
    length = isCut && records.length === 0 ? 2 * block.length : Math.min(2 * length, USUAL_BLOCK_LENGTH)
  }
}

export const spellRecord = (fields: string[], delimiter: string): string =>
  fields
    .map((field) =>
      /["\r\n]/.test(field) || field.includes(delimiter) || (!field && fields.length === 1)
        ? `"${field.replaceAll('"', '""')}"`
        : field,
    )
    .join(delimiter)
