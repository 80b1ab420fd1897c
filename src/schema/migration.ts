import { reasonOf } from '../base/error.js'
import { sameData } from './data.js'
import type { Issue } from './field.js'
import { fail } from './param.js'
import { forEachPair, type Source } from './source.js'

type Pair = [key: string, value: string]

/** Takes a link's pairs as they were once written, and gives them as they are written today. */
export type Migration = (pairs: Pair[]) => Pair[]

/** The migration that calls a user's `migrate`, and then `next`. */
export function migrationOf(
  migrate: ((params: URLSearchParams) => void) | undefined,
  next?: Migration,
): Migration | undefined {
  if (!migrate) return next
  return (pairs) => {
    const params = new URLSearchParams(pairs)
    if ((migrate(params) as unknown) instanceof Promise) fail('it is asynchronous')
    return next?.([...params]) ?? [...params]
  }
}

/** Shows `migration` only the keys that have this prefix, and shows them without it. */
export const underPrefix =
  (prefix: string, migration: Migration): Migration =>
  (pairs) => {
    const own = pairs.filter(([key]) => key.startsWith(prefix))
    const migrated = migration(own.map(([key, value]) => [key.slice(prefix.length), value]))
    return [
      ...pairs.filter(([key]) => !key.startsWith(prefix)),
      ...migrated.map(([key, value]): Pair => [prefix + key, value]),
    ]
  }

/** A source's pairs after the migration. If that throws, they stay as they were and the reason goes to `issues`. */
export function migrated(source: Source, migration: Migration, issues?: Issue[]): Pair[] {
  const pairs: Pair[] = []
  forEachPair(source, (key, value) => void pairs.push([key, value]))
  try {
    return migration(pairs)
  } catch (error) {
    issues?.push({ name: '', key: '', raw: '', reason: `migrate failed: ${reasonOf(error)}` })
    return pairs
  }
}

function textsByKey(source: Source): Map<string, string[]> {
  const texts = new Map<string, string[]>()
  forEachPair(source, (key, value) => void (texts.get(key)?.push(value) ?? texts.set(key, [value])))
  return texts
}

/** The keys that the migration changes in a source, each with its new texts. A key that it deletes has none. */
export function conversionsIn(source: Source, migration: Migration | undefined): Map<string, string[]> {
  if (!migration) return new Map()
  const before = textsByKey(source)
  const after = textsByKey(migrated(source, migration))
  for (const [key, texts] of before) {
    if (sameData(texts, after.get(key))) after.delete(key)
    else if (!after.has(key)) after.set(key, [])
  }
  return after
}
