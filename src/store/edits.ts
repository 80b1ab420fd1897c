import { HpurlError } from '../base/error.js'
import { type Edits, edited, type ParamEdit } from '../schema/edits.js'

export type { Edits }
export type KeyedEdit = [key: string, edit: ParamEdit]

/** Just under what Firefox keeps. */
const MAX_LENGTH = 1e6

/** The link with these edits. Values that wait for their encoding are left out, unless `finish` has it done. */
export function applyEdits(link: string, edits: Edits, finish?: boolean): string {
  if (finish) for (const edit of edits.values()) edit.texts ??= edit.field?.encode(edit.value)
  const next = edited(link, edits)
  if (next.length > MAX_LENGTH) throw new HpurlError('TOO_LARGE', `The link is over ${MAX_LENGTH} characters`)
  return next
}
