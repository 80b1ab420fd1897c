import type { Link } from '../core/link.js'
import { brokenRule, type Fragment, fragmentOf, readingsOf } from '../fragments/identify.js'
import { FAMILIES, type Family, familyOfLink, IN_SOURCE } from '../fragments/media-type.js'
import type { Kind, Reading } from '../fragments/registry.js'
import { checkDigests } from './digest.js'
import { declaredFamily, open } from './open.js'
import { FORMATS } from './registry.js'
import type { Document, DocumentOptions, Outcome, Source, Target } from './types.js'

const BINARY: Family[] = ['pdf', 'epub', 'media', 'archive']
const FAMILY_OF_KIND: Partial<Record<Kind, Family>> = {
  csv: 'csv',
  'json-pointer': 'json',
  media: 'media',
  'video-time': 'media',
  cfi: 'epub',
}

/** Whether the start of a document can settle a reading: it has an end, and checks nothing beyond it. */
function isNearStart(reading: Reading): boolean {
  if (reading.kind === 'text-range') return reading.end !== undefined && !reading.checks
  if (reading.kind === 'csv')
    return reading.selections.every(({ rows, columns = [] }) => rows && ![...rows, ...columns].includes('*'))
  return reading.kind === 'lines'
}

async function outcomeOf(document: Document, fragment: Fragment): Promise<Outcome> {
  const { family } = document
  const readings = readingsOf(fragment, family)
  const inSource = readings.filter(({ kind }) => IN_SOURCE.includes(kind))
  const hash = readings.find((reading) => reading.kind === 'package-hash')
  if (hash && inSource.length === 0) return checkDigests(hash, document.bytes())

  // A head of markup would look broken, and so would one of JSON.
  const isReadable = !document.partial || ['text', 'csv', 'tsv'].includes(family)
  const outcome = isReadable
    ? await (await FORMATS[family]()).select(document, readings, fragment)
    : undefined
  if (Array.isArray(outcome)) return outcome
  // Lines and characters can be taken from the source of any text document, and passages where it has no markup.
  const fallback = outcome === undefined ? readings : inSource
  const inText =
    BINARY.includes(family) || family === 'text'
      ? undefined
      : await (await FORMATS.text()).select(document, fallback, fragment)
  if (inText) return inText

  const rule = brokenRule(fragment, FAMILIES[family].kinds)
  return rule
    ? `The fragment is ignored. ${rule}`
    : (outcome ?? `The fragment is not one that selects anything in ${family} documents`)
}

/**
 * As `select`, but it also says why there is no target.
 *
 * @example
 * const { reason } = await follow('notes.txt#L9', 'one line')
 * reason // 'The text ends before line 9'
 */
export async function follow(
  link: Link,
  source: Source,
  options: DocumentOptions = {},
): Promise<{ targets: Target[]; reason?: string }> {
  const fragment = fragmentOf(link)
  const known = declaredFamily(options) ?? familyOfLink(fragment.base)
  const readings = readingsOf(fragment, known)
  const likely = readings.map(({ kind }) => FAMILY_OF_KIND[kind]).find(Boolean)
  // A recording's bytes are never looked at, so one of any size will do.
  const unread = known === 'media' && !readings.some(({ kind }) => kind === 'package-hash')

  let outcome: Outcome = []
  for await (const document of open(unread ? '' : source, {
    options,
    known,
    likely,
    tryHeads: readings.some(isNearStart),
  })) {
    outcome = await outcomeOf(document, fragment)
    if (typeof outcome !== 'string' && outcome.length > 0) break
  }
  return typeof outcome === 'string' ? { targets: [], reason: outcome } : { targets: outcome }
}

/**
 * The parts of a document that a link's fragment points at, or `[]`. Of a stream or a `Blob`, early rows and
 * lines are taken without reading the rest.
 *
 * @example
 * const [target] = await select('birds.csv#row=2', 'name,count\nowl,3\n')
 * target?.text // 'owl,3'
 */
export const select = async (link: Link, source: Source, options?: DocumentOptions): Promise<Target[]> =>
  (await follow(link, source, options)).targets
