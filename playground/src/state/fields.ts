import { field, showInField } from '../dom.js'
import { note } from '../notes.js'
import { isIncomplete, keepingNote, rememberSecret } from './secrets.js'
import { change, edit, onState, type TypedText } from './state.js'

/** Ties a field to the state. The element `ID-kept` says so if the address does not keep all of it. */
export function bindField(id: string, name: TypedText): void {
  field(id).oninput = (event) => edit(event, { [name]: field(id).value })
  onState((state) => {
    showInField(field(id), state[name])
    note(`${id}-kept`, keepingNote(state[name], name), isIncomplete(state[name]))
  })
}

/** The key in a field that is no part of the state. From now on it stays out of the address. */
export function secretIn(id: string): string {
  const secret = field(id).value.trim()
  rememberSecret(secret)
  return secret
}

export function guardSecretField(id: string): void {
  field(id).addEventListener('input', () => {
    secretIn(id)
    // It may have been pasted into another field first.
    change({}, 'replace')
  })
}
