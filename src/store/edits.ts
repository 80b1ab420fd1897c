import { HpurlError } from '../base/error.js'
import { objectOf } from '../base/object.js'
import { update } from '../core/update.js'
import { type Field, fieldNamed, type Texts } from '../schema/field.js'

/** Just under what Firefox keeps. */
const MAX_LENGTH = 1e6

/** A key's texts, or a field's value whose costly encoding waits until it is written. */
export interface Edit {
  texts?: Texts
  field?: Field
  value?: unknown
}
export type Change = [key: string, edit: Edit]
export type Edits = Map<string, Edit>

/** The edits that write these values, and remove their aliases. Throws if one cannot be written. */
export const changesFor = (fields: readonly Field[], values: object): Change[] =>
  Object.entries(objectOf(values)).flatMap(([name, value]) => {
    const field = fieldNamed(fields, name)
    const texts = field.encode(value, true)
    const edit = texts ? { texts } : { field, value }
    return field.keys.map((key): Change => [key, key === field.key ? edit : {}])
  })

/** The link with these edits. Values that wait for their encoding are left out, unless `finish` has it done. */
export function applyEdits(link: string, edits: Edits, finish?: boolean): string {
  const changes = [...edits].map(([key, edit]) => {
    if (finish) edit.texts ??= edit.field?.encode(edit.value)
    return [key, edit.texts] as const
  })
  const next = update(link, changes)
  if (next.length > MAX_LENGTH) throw new HpurlError('TOO_LARGE', `The link is over ${MAX_LENGTH} characters`)
  return next
}
