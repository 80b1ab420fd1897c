import { get } from 'hpurl'
import { field, showInField } from '../dom.js'
import { note } from '../notes.js'
import { holdsKey, isIncomplete, keepingNote, rememberSecret } from './secrets.js'
import { change, current, edit, onState, type TypedText } from './state.js'

/** Ties a field to the state. The element `ID-kept` says so if the address does not keep all of it. */
export function bindField(id: string, name: TypedText): void {
  field(id).oninput = (event) => edit(event, { [name]: field(id).value })
  onState((state) => {
    showInField(field(id), state[name])
    note(`${id}-kept`, keepingNote(state[name], name), isIncomplete(state[name]))
  })
}

/** A bare public key looks like a seed or a sealing key, so only one that the page knows as public counts. */
export function isPublicKey(text: string): boolean {
  const { link, pageKey } = current()
  if (/BEGIN PUBLIC KEY|^ssh-ed25519 /.test(text)) return !holdsKey(text)
  return text !== '' && [pageKey, get(link, '@')].includes(text)
}

/** The key in a field that is no part of the state. From now on it stays out of the address. */
export function secretIn(id: string): string {
  const secret = field(id).value.trim()
  if (!isPublicKey(secret)) rememberSecret(secret)
  return secret
}

export function guardSecretField(id: string): void {
  field(id).addEventListener('input', () => {
    secretIn(id)
    // It may have been pasted into another field first.
    change({}, 'replace')
  })
}
