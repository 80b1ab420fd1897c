import { parseBlock } from './records.js'

const DELIMITERS = [',', ';', '\t', '|']
const SAMPLE_LENGTH = 16384
const SAMPLE_ROWS = 50
/** Such as `62,50` and `1.234,50`, but not a part of `1,2,3`. */
const DECIMAL = /(?<![\d,.])\d+(?:\.\d{3})*,\d+(?![\d,.])/g

/** How many of the first rows agree on one width above 1; the header's vote and a greater width break ties. */
function agreement(sample: string, delimiter: string): number {
  const widths = parseBlock(sample, delimiter)
    .records.slice(0, SAMPLE_ROWS)
    .map((fields) => fields.length)
  const scoreOf = (width: number): number =>
    widths.filter((other) => other === width).length + (width === widths[0] ? 1.5 : 0) + width / 1e4
  return Math.max(0, ...widths.filter((width) => width > 1).map(scoreOf))
}

/** Whether every comma could belong to a number or a sentence. */
const hasOnlyInnerCommas = (lines: string[]): boolean =>
  lines.every((line) => !/,(?! )/.test(line.replace(DECIMAL, '')))

/** A header without a comma, above values that are each one decimal number, with any sign or unit. */
function isColumnOfDecimals([header = '', ...lines]: string[]): boolean {
  const withComma = lines.filter((line) => line.includes(','))
  const isAmount = (line: string): boolean =>
    /^\D{0,4}\d+(\.\d{3})*,\d+\D{0,4}$/.test(line) && !/,.*,/.test(line)
  return !header.includes(',') && withComma.length > 0 && withComma.every(isAmount)
}

export function detectDelimiter(text: string, usual: string): string {
  const sample = text.slice(0, SAMPLE_LENGTH)
  const lines = sample.split(/[\r\n]+/, SAMPLE_ROWS).filter(Boolean)
  // In a file of one column, a stray ";" in some value is no delimiter: most lines would have it.
  const isCommon = (delimiter: string): boolean =>
    lines[0]?.includes(delimiter) ||
    2 * lines.filter((line) => line.includes(delimiter)).length > lines.length
  const ranked = [...new Set([usual, ...DELIMITERS])]
    .filter((delimiter) => delimiter === usual || sample.includes(delimiter))
    .map((delimiter) => ({ delimiter, score: agreement(sample, delimiter) }))
    .sort((a, b) => b.score - a.score)
  const [best, second] = ranked
  const likely = best && isCommon(best.delimiter) ? best.delimiter : usual
  if (!best || likely !== ',') return likely

  const isTie = best.delimiter === ',' && second && second.score > 0 && best.score - second.score < 0.5
  if (isTie && hasOnlyInnerCommas(lines)) return second.delimiter
  return isColumnOfDecimals(lines) ? ';' : ','
}
