import { HpurlError } from '../base/error.js'
import { update } from '../core/update.js'

/** Just under what Firefox keeps. */
const MAX_LENGTH = 1e6

/** A key's texts, or a value whose costly encoding waits until it is written. */
export interface Edit {
  texts?: string[] | undefined
  value?: unknown
  encode?: (value: unknown) => string[] | undefined
}
export type Change = [key: string, edit: Edit]
export type Edits = Map<string, Edit>

/** The link with these edits. Values that wait for their encoding are left out, unless `finish` has it done. */
export function applyEdits(link: string, edits: Edits, finish?: boolean): string {
  const changes = [...edits].map(([key, edit]) => {
    if (finish) edit.texts ??= edit.encode?.(edit.value)
    return [key, edit.texts]
  })
  const next = update(link, Object.fromEntries(changes))
  if (next.length > MAX_LENGTH) throw new HpurlError('TOO_LARGE', `The link is over ${MAX_LENGTH} characters`)
  return next
}
