import { cut } from '../../core/link.js'
import { brokenRule, type Fragment, readingsOf } from '../../fragments/identify.js'
import { IN_SOURCE } from '../../fragments/media-type.js'
import type { Reading } from '../../fragments/registry.js'
import { fallback, malformed, missing, unchecked } from '../reader.js'
import { checkDigests } from '../source/digest.js'
import type { Outcome } from '../types.js'
import type { Opened } from './opened.js'

/** Asks the type's own reader, and then the source for what that reader leaves. */
async function seek(opened: Opened, readings: Reading[], fragment: Fragment): Promise<Outcome | undefined> {
  const { type, content, reader } = opened
  const inSource = readings.filter(({ kind }) => IN_SOURCE.includes(kind))
  const hash = readings.find((reading) => reading.kind === 'package-hash')
  if (hash && inSource.length === 0) return checkDigests(hash, content.bytes())

  // Markup need not be parsed for `#L3` unless it could have that id.
  const isOnlySource =
    type.markup &&
    inSource.length > 0 &&
    readings[0]?.kind !== 'text' &&
    !content.text().includes(fragment.prefix)
  const isReadable = content.partial ? type.readsHeads : !isOnlySource
  const own = isReadable ? await reader.follow(readings, fragment) : undefined
  if (own?.targets.length || type.isBinary || (own && inSource.length === 0)) return own
  return (await (await opened.source()).follow(own ? inSource : readings, fragment)) ?? own
}

/** Browsers drop a text directive that is malformed or matches nothing, and go on with the rest of the fragment. */
function lostDirectives({ whole = '' }: Fragment, { targets }: Outcome): number {
  const [, directives = ''] = cut(whole, ':~:')
  const named = directives.split('&').filter((directive) => directive.startsWith('text='))
  return named.length - targets.filter(({ kind }) => kind === 'text').length
}

/** The reader's outcome, with what holds for every type: parameters, lost directives and broken rules. */
export async function followIn(opened: Opened, fragment: Fragment): Promise<Outcome> {
  const { name, conventions } = opened.type
  const outcome =
    (await seek(opened, readingsOf(fragment, conventions), fragment)) ??
    missing(`The fragment is not one that selects anything in ${name} documents`)
  const { status, targets } = outcome

  if (fragment.whole?.startsWith('?') && !fragment.whole.includes(':~:') && targets[0]?.kind !== 'id')
    return unchecked(targets, 'Only a script can tell what parameters mean')
  if (status === 'found' && lostDirectives(fragment, outcome) > 0)
    return fallback(
      targets,
      brokenRule(fragment, ['text']) ?? 'A passage that the fragment quotes was not found',
    )
  if (targets.length > 0) return outcome
  if (!fragment.whole) return { status: 'found', targets, reason: 'The link names the whole document' }
  const rule = brokenRule(fragment, [...conventions, 'text'])
  return rule ? malformed(`The fragment is ignored. ${rule}`) : outcome
}
