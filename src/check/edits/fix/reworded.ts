// Which heading of a page is which in its next version.
import { diffArrays } from 'diff'
import type { Section } from '../headings.js'

/** A page with more changes than this was written anew, and proves nothing. */
const MAX_CHANGED_HEADINGS = 500

const wordsOf = ({ body }: Section): Set<string> => new Set(body.split(/\s+/).filter(Boolean))

/** Half of the words stay. Lines would not do: a paragraph is often one. */
function keepsItsBody(old: Section, now: Section): boolean {
  const [before, after] = [wordsOf(old), wordsOf(now)]
  const shared = [...before].filter((word) => after.has(word)).length
  return 2 * shared >= Math.max(before.size, after.size)
}

/**
 * For each old section, the new one that it became. A heading was reworded in place if it stands between the same
 * headings, at the same level, above the same text. A section that was replaced by another has no successor.
 */
export function successorsOf(old: Section[], now: Section[]): Map<Section, Section> {
  const parts = diffArrays(old, now, {
    comparator: (a, b) => a.heading === b.heading && a.id === b.id,
    maxEditLength: MAX_CHANGED_HEADINGS,
  })
  const successors = new Map<Section, Section>()
  let [oldAt, nowAt] = [0, 0]
  let removed: Section[] = []
  for (const { added, removed: isRemoved, count } of parts ?? []) {
    const before = added ? removed : old.slice(oldAt, oldAt + count)
    const after = isRemoved ? [] : now.slice(nowAt, nowAt + count)
    if (!added) oldAt += count
    nowAt += after.length
    removed = isRemoved ? before : []
    if (before.length !== after.length) continue
    for (const [index, section] of before.entries()) {
      const next = after[index] as Section
      // A heading with no text of its own, above its subsections, is vouched for only by its neighbours.
      const isVouchedFor = section.body.length > 0 || (count === 1 && (now[nowAt]?.level ?? 0) > next.level)
      if (!added || (section.level === next.level && isVouchedFor && keepsItsBody(section, next)))
        successors.set(section, next)
    }
  }
  return successors
}
