// The old faults of a repository, in a file: one line for each bad link of each file, sorted, without line numbers.
import { existsSync, readFileSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { HpurlError, reasonOf } from '../../base/error.js'
import { invalidOption } from '../../base/options.js'
import { decodeText } from '../../documents/source/decode.js'
import type { Problem } from '../types.js'
import { pathBetween, shownPath } from '../workspace/paths.js'

export interface KnownFault {
  /** As reports give it. In the baseline it starts at the baseline's folder. */
  file: string
  link: string
  code: string
  count: number
}

/** macOS may spell an accented letter as two characters, and a baseline is shared among systems. */
const keyOf = ({ file, link, code }: Omit<KnownFault, 'count'>): string =>
  `${file}\0${link}\0${code}`.normalize()

const byKey = (a: KnownFault, b: KnownFault): number =>
  keyOf(a) === keyOf(b) ? a.count - b.count : keyOf(a) < keyOf(b) ? -1 : 1

function isKnownFault(value: unknown): value is KnownFault {
  const { file, link, code, count } = (value ?? {}) as Partial<KnownFault>
  return [file, link, code].every((field) => typeof field === 'string') && Number.isInteger(count)
}

function parse(text: string): KnownFault[] {
  if (/^<{7} /m.test(text)) throw new Error('it holds a merge conflict. Keep the lines of both sides')
  // A merge that keeps the lines of both sides may leave a comma too few or too many.
  const mended = text.replace(/\}(?=[ \t]*[\r\n]\s*\{)/g, '},').replace(/,(?=\s*\]\s*$)/, '')
  const value: unknown = mended.trim() === '' ? [] : JSON.parse(mended)
  if (Array.isArray(value) && value.every(isKnownFault)) return value
  const odd = Array.isArray(value) ? value.findIndex((entry) => !isKnownFault(entry)) + 1 : 0
  const which = odd > 0 ? `, with three texts and a whole number. Entry ${odd} is not` : ''
  throw new Error(`it must be a list of { file, link, code, count }${which}`)
}

/** Each fault once. After a merge one may stand twice, and then the higher count holds. */
export function readBaseline(path: string): KnownFault[] {
  if (!existsSync(path))
    invalidOption(`There is no baseline ${shownPath(path)}. Add --update-baseline to make it`)
  try {
    const faults = parse(decodeText(readFileSync(path)).text)
      .map((fault) => ({ ...fault, file: shownPath(resolve(dirname(path), fault.file)) }))
      .sort(byKey)
    return [...new Map(faults.map((fault) => [keyOf(fault), fault])).values()]
  } catch (cause) {
    const message = `The baseline ${shownPath(path)} cannot be read: ${reasonOf(cause)}`
    throw new HpurlError('INVALID_OPTION', message, { cause })
  }
}

/** The same faults give the same text, on every system and from every working folder. */
export function baselineText(faults: KnownFault[], path: string): string {
  const lines = faults
    .map(({ file, link, code, count }) => ({ file: pathBetween(dirname(path), file), link, code, count }))
    .sort(byKey)
    .map((fault) => `\n  ${JSON.stringify(fault)}`)
  return `[${lines.join(',')}\n]\n`
}

export function faultsOf(problems: Problem[]): KnownFault[] {
  const faults = new Map<string, KnownFault>()
  for (const { file, link, code } of problems) {
    const key = keyOf({ file, link, code })
    faults.set(key, { file, link, code, count: (faults.get(key)?.count ?? 0) + 1 })
  }
  return [...faults.values()]
}

/** The problems that the baseline does not cover, and what is left of its counts. A file's first uses are the known ones. */
export function compareWithBaseline(
  problems: Problem[],
  faults: KnownFault[],
): { fresh: Problem[]; unused: KnownFault[] } {
  const left = new Map(faults.map((fault) => [keyOf(fault), { ...fault }]))
  const fresh = problems.filter((problem) => {
    const fault = left.get(keyOf(problem))
    return !fault || fault.count-- <= 0
  })
  return { fresh, unused: [...left.values()].filter(({ count }) => count > 0) }
}
