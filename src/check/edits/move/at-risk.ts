// Which links a move can touch. In a large site they are few, and the others need neither a plan nor a proof.
import { basename, dirname } from 'node:path'
import type { PageLink, Use } from '../../graph/link.js'
import { type Entry, foldName } from '../../workspace/entry.js'
import { stepsOf } from '../../workspace/lookup.js'
import { isAtOrBelow, type Rename } from '../../workspace/overlay.js'
import { withoutExtension } from '../../workspace/paths.js'
import type { MovedPage } from './redirects.js'

const INDEX = /^(_?index|readme)$/

export const bareName = (name: string): string => foldName(withoutExtension(name))

/** The name by which an address would know the file or folder. */
export function nameInLinks(path: string): string {
  const name = bareName(basename(path))
  return INDEX.test(name) ? bareName(basename(dirname(path))) : name
}

/** A link is at risk if one of its ends moves, or if what moves could take the place of its target. */
export function riskOf({ from, to }: Rename, pages: MovedPage[]): (use: Use) => boolean {
  const places = pages.flatMap(({ now }) => [now.file.path, now.address ?? now.file.path])
  const names = new Set([from, to, ...places].map(nameInLinks))
  const targets = new Map<Entry, boolean>()

  function isTargetAtRisk({ path }: Entry): boolean {
    // A folder may be left empty, or get another README.
    const isAround = isAtOrBelow(from, path) || isAtOrBelow(to, path)
    return isAround || isAtOrBelow(path, from) || names.has(nameInLinks(path))
  }

  function isAtRisk({ kind, lookup, path }: PageLink): boolean {
    if (kind === 'navigation') return true
    if (path === '' && lookup.status === 'external') return false
    if (lookup.status !== 'found') return stepsOf(path).names.some((name) => names.has(bareName(name)))
    const { entry, shown } = lookup
    if (!targets.has(entry)) targets.set(entry, isTargetAtRisk(entry) || hasLinkOnTheWay(entry))
    return (targets.get(entry) as boolean) || (shown !== undefined && isTargetAtRisk(shown))
  }

  return ({ source, link }) => isAtOrBelow(source.file.path, from) || isAtRisk(link)
}

/** What lies behind a symbolic link may be what moves. */
const hasLinkOnTheWay = (entry: Entry): boolean => [entry, ...entry.ancestors].some(({ isLink }) => isLink)
