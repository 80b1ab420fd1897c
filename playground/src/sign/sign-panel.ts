import { get, update } from 'hpurl'
import { canonicalize, generateKeyPair, publicKeyOf, scopeNames, sign } from 'hpurl/sign'
import { byId, element, field, turns } from '../dom.js'
import { copyField, note, report } from '../notes.js'
import { guardSecretField, isPublicKey, secretIn } from '../state/fields.js'
import { change, current, onState, type State, wholeLink } from '../state/state.js'
import { messageOf, shorten, type Wording } from '../words.js'
import { FULL_SCOPE, isSigned } from './signature.js'
import { ownKeys } from './trust.js'
import { LINK_NOT_SIGNABLE } from './verdict.js'

const WORDING: Wording = {
  INVALID_KEY: 'That is not an Ed25519 private key. Paste all of it, or empty the box to have one made.',
  UNSUPPORTED_LINK: LINK_NOT_SIGNABLE,
  MALFORMED: 'The link’s signature is damaged, so what it signed cannot be told.',
}

const nextPreview = turns()
let previewKey: Promise<{ privateKey: string }> | undefined

const unsigned = (link: string): string => update(link.trim(), { $: null, '@': null, '!': null, _exp: null })

const signAsChosen = ({ link, scope, expires, embedKey }: State, privateKey: string): Promise<string> =>
  sign(unsigned(link), privateKey, { scope, expiresIn: expires || undefined, embedKey })

async function makeKey(): Promise<string> {
  if (secretIn('private-key'))
    throw new Error('The box has a key, and nothing could bring that back. Empty the box to make another.')
  const { privateKey, publicKey } = await generateKeyPair()
  field('private-key').value = privateKey.trim()
  note('private-key-note', [
    'Copy this new key if you want to sign with it again: it is gone when you reload or leave. Its public key is ',
    element('code', {}, publicKey),
  ])
  return ''
}

/** What signing did to the link besides adding a signature. */
function sideEffects(link: string, signed: string): string[] {
  return [
    isSigned(link) ? 'The old signature is replaced, and the new one vouches for the link as it now is.' : '',
    get(link, '_exp') !== get(signed, '_exp') && get(link, '_exp') !== null ? 'The old expiry is gone.' : '',
    unsigned(link) === unsigned(signed) ? '' : 'The link was respelled as browsers and routers spell it.',
  ].filter(Boolean)
}

async function signLink(): Promise<string> {
  const given = wholeLink()
  if (!secretIn('private-key')) await makeKey()
  const privateKey = secretIn('private-key')
  const [link, pageKey] = await Promise.all([signAsChosen(current(), privateKey), publicKeyOf(privateKey)])
  ownKeys.add(pageKey)
  change({ link, pageKey })
  const effects = sideEffects(given, link)
  return [
    'Signed.',
    ...effects,
    effects.length ? 'Back undoes this.' : 'Now change a character in the link.',
  ].join(' ')
}

/** Of the link's own signature, or else of one made with the boxes as they are. */
async function canonicalOf(state: State): Promise<string> {
  if (isSigned(state.link)) return canonicalize(state.link.trim())
  previewKey ??= generateKeyPair()
  const privateKey = secretIn('private-key')
  if (!privateKey && state.embedKey)
    throw new Error('Make or paste a key first, since it is part of the string.')
  return canonicalize(await signAsChosen(state, privateKey || (await previewKey).privateKey))
}

async function showCanonical(): Promise<void> {
  const isLatest = nextPreview()
  const state = current()
  if (state.tab !== 'sign') return
  const [text, className] = await canonicalOf(state).then(
    (canonical) => [shorten(canonical, 2000), 'code'],
    (error) => [messageOf(error, WORDING), 'note'],
  )
  if (!isLatest()) return
  byId('canonical-title').textContent =
    `The exact string that ${isSigned(state.link) ? 'is checked' : 'will be signed'}`
  Object.assign(byId('canonical'), { textContent: text, className })
}

function setUpScopeBoxes(): void {
  const boxes = scopeNames(FULL_SCOPE).map((value) => element('input', { type: 'checkbox', value }))
  byId('scope').append(...boxes.map((box) => element('label', { className: 'inline' }, box, box.value)))
  byId('scope').onchange = () =>
    change({ scope: boxes.reduce((scope, box, bit) => scope | (Number(box.checked) << bit), 0) })
  onState(({ scope }) => {
    for (const box of boxes) box.checked = scopeNames(scope).some((name) => name === box.value)
  })
}

function setUpSigningOptions(): void {
  byId('expires').onchange = () => change({ expires: field('expires').value as State['expires'] })
  byId('embed-key').onchange = () => change({ embedKey: field('embed-key').checked })
  onState(({ expires, embedKey }) => {
    field('expires').value = expires
    field('embed-key').checked = embedKey
  })
}

function warnOfPublicKey(): void {
  const warning =
    'That is a public key, which can only verify. It belongs under Verify; signing takes its private key.'
  note('private-key-note', isPublicKey(field('private-key').value.trim()) ? warning : '')
}

export function setUpSignPanel(): void {
  setUpScopeBoxes()
  setUpSigningOptions()
  guardSecretField('private-key')
  field('private-key').oninput = warnOfPublicKey
  byId('make-key').onclick = () => report('key-note', makeKey).then(showCanonical)
  byId('copy-key').onclick = () => report('key-note', () => copyField('private-key'))
  byId('sign-link').onclick = () => report('sign-note', signLink, WORDING)
  field('private-key').addEventListener('input', showCanonical)
  onState(showCanonical)
}
