import { generateSealKey, seal, unseal } from 'hpurl/seal'
import { byId, field } from '../dom.js'
import { copyField, note, report } from '../notes.js'
import { guardSecretField, secretIn } from '../state/fields.js'
import { current } from '../state/state.js'
import type { Wording } from '../words.js'
import { candidatesIn, contentsOf, putInLink, showSizes } from './in-link.js'
import { valueOfText } from './json-or-text.js'

const KEY = 'sealed'
const SEALED_SHAPE = /^s[\w-]{38,}$/

const WORDING: Wording = {
  INVALID_KEY:
    'That is not a sealing key: one has 43 letters, digits, - and _, and a password will not do. ' +
    'To seal with a new key, empty the box.',
  UNSEAL_FAILED:
    'It does not open. Check that the key and the context are those it was sealed with, and that the link is whole.',
  EXPIRED: 'The key is right, but the sealed value has expired. Ask for a new link.',
  TOO_LARGE: 'The value is more than a link can hold.',
}

const options = () => ({ context: field('seal-context').value.toWellFormed() })

function makeKey(): void {
  field('seal-key').value = generateSealKey()
  note(
    'seal-key-note',
    'Copy this new key and save it now. It is gone when you reload or leave, and nothing else opens the value.',
  )
}

async function sealIntoLink(): Promise<string> {
  if (!field('seal-value').value) throw new Error('Type something to seal first.')
  if (!secretIn('seal-key')) makeKey()
  const { value, how } = valueOfText(field('seal-value').value)
  const sealed = await seal(value, secretIn('seal-key'), options())
  const outcome = putInLink(KEY, sealed, how)
  showSizes('seal-sizes', value, 'Sealed', sealed)
  return outcome
}

async function unsealFromLink(): Promise<HTMLElement[]> {
  const candidates = candidatesIn(current().link, KEY, SEALED_SHAPE)
  if (candidates.length === 0)
    throw new Error('The link has no sealed value. Paste one that has, or seal one.')
  const sealKey = secretIn('seal-key')
  if (!sealKey) throw new Error('Paste the sealing key that was saved when the value was sealed.')
  const attempts = candidates.map(async ([key, text]) =>
    contentsOf(key, await unseal(text, sealKey, options())),
  )
  const opened = (await Promise.allSettled(attempts)).flatMap((result) =>
    'value' in result ? [result.value] : [],
  )
  // If none opens, the first says why.
  return opened.length ? opened : Promise.all(attempts)
}

export function setUpSealPanel(): void {
  guardSecretField('seal-key')
  field('seal-key').oninput = () => note('seal-key-note', '')
  byId('copy-seal-key').onclick = () => report('seal-note', () => copyField('seal-key'))
  byId('seal').onclick = () => report('seal-note', sealIntoLink, WORDING)
  byId('unseal').onclick = () => report('seal-note', unsealFromLink, WORDING)
}
