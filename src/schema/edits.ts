import { objectOf } from '../base/object.js'
import type { Link } from '../core/link.js'
import { update } from '../core/update.js'
import { sameData } from './data.js'
import { cannotWrite, type Field, type Texts } from './field.js'
import { conversionsIn, type Migration } from './migration.js'

/** A key's texts, or a field's value whose costly encoding waits until it is written. */
export interface ParamEdit {
  texts?: Texts
  field?: Field
  value?: unknown
}
export type Edits = Map<string, ParamEdit>

/** The link with these edits. Values that wait for their encoding are left out. */
export const edited = (link: Link, edits: Edits): string =>
  update(
    link,
    [...edits].map(([key, { texts }]) => [key, texts]),
  )

/** A migration that leaves an old key in place would put the old value back over a new one. */
function checkStaysWritten(link: string, fields: readonly Field[], migration: Migration): void {
  const undone = conversionsIn(link, migration)
  const addedToAnyLink = conversionsIn('', migration)
  for (const { name, key } of fields) {
    if (undone.has(key) && !sameData(undone.get(key), addedToAnyLink.get(key))) {
      throw cannotWrite(
        name,
        'migrate would change it; it must delete the old keys and leave new links alone',
      )
    }
  }
}

/**
 * The edits that write these values, or with `null` clear every field. They also bring the link up to date, so
 * that no old key outlives a write. Throws if a value cannot be written.
 */
export function editsFor(
  { fields, migration }: { fields: readonly Field[]; migration: Migration | undefined },
  link: Link,
  values: object | null,
  mayWait?: boolean,
): Edits {
  const edits: Edits = new Map()
  for (const [key, texts] of conversionsIn(link, migration)) edits.set(key, { texts })

  const named = values === null ? fields.map(({ name }) => [name]) : Object.entries(objectOf(values))
  for (const [name, value] of named as [string, unknown][]) {
    const field = fields.find((candidate) => candidate.name === name)
    if (!field) throw cannotWrite(name, 'no such parameter')
    const texts = field.encode(value, mayWait)
    // An alias is removed, so that it cannot stand in for a key that is cleared.
    for (const key of field.keys) edits.set(key, {})
    edits.set(field.key, texts ? { texts } : { field, value })
  }

  if (migration) checkStaysWritten(edited(link, edits), fields, migration)
  return edits
}
