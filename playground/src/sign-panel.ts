import { get, HpurlError, update } from 'hpurl'
import { canonicalize, generateKeyPair, scopeNames, sign, verify } from 'hpurl/sign'
import { byId, element, field, messageOf, report, shorten, turns } from './dom.js'
import { change, current, onState, type State } from './state.js'

type Verdict = [tone: 'good' | 'bad' | '', title: string, reason: string]

const nextTurn = turns()
let scratchKey: Promise<{ privateKey: string }> | undefined
let expiryTimer: ReturnType<typeof setTimeout> | undefined

const isSigned = (link: string): boolean => get(link, '$') !== null

/** The form decides the expiry, so an old one goes. */
const signAsChosen = (link: string, privateKey: string, scope: number): Promise<string> =>
  sign(update(link, { _exp: null }), privateKey, {
    scope,
    expiresIn: field('expires').value || undefined,
    embedKey: field('embed-key').checked,
  })

function scopeOf(link: string): number | undefined {
  const scope = Number(get(link, '!') ?? 127)
  return isSigned(link) && scope === (scope & 127) ? scope : undefined
}

async function makeKey(): Promise<string> {
  const { privateKey, publicKey } = await generateKeyPair()
  field('private-key').value = privateKey.trim()
  change({ publicKey })
  return 'Made a key pair. The private key is gone when you leave this page.'
}

async function signLink(): Promise<string> {
  if (!field('private-key').value.trim()) await makeKey()
  const { link, scope } = current()
  const privateKey = field('private-key').value
  const signed = await signAsChosen(link, privateKey, scope)
  // A link with the key embedded is the public way to learn the public half of a pasted key.
  const publicKey = get(await sign(signed, privateKey, { embedKey: true }), '@') as string
  change({ link: signed, publicKey }, 'push')
  return 'Signed. Now change a character in the link above.'
}

async function verdictOn({ link, publicKey }: State): Promise<Verdict> {
  if (!isSigned(link)) return ['', 'Not signed', 'The link has no $ parameter.']
  if (!publicKey.trim())
    return [
      '',
      'Signed, but not checked',
      'Under Sign, paste the public key that you trust. A key in the link proves nothing.',
    ]
  try {
    const { expiresAt } = await verify(link, publicKey)
    if (!expiresAt) return ['good', 'Verified', 'No covered part has changed. The link never expires.']
    clearTimeout(expiryTimer)
    expiryTimer = setTimeout(() => render(current()), Math.min(+expiresAt - Date.now(), 60_000))
    return [
      'good',
      'Verified',
      `No covered part has changed. The link expires on ${expiresAt.toLocaleString()}.`,
    ]
  } catch (error) {
    return ['bad', error instanceof HpurlError ? error.code : 'Failed', `${messageOf(error)}.`]
  }
}

/** For the link as it is signed, or else as it would be with the boxes as they are. */
async function canonicalOf({ link, scope }: State): Promise<string> {
  if (isSigned(link) && (scopeOf(link) ?? scope) === scope) return canonicalize(link)
  scratchKey ??= generateKeyPair()
  return canonicalize(
    await signAsChosen(link, field('private-key').value.trim() || (await scratchKey).privateKey, scope),
  )
}

async function render(state: State): Promise<void> {
  const isLatest = nextTurn()
  const [[tone, title, reason], canonical] = await Promise.all([
    verdictOn(state),
    state.tab === 'sign' ? canonicalOf(state).catch(messageOf) : '',
  ])
  if (!isLatest()) return
  byId('verdict').className = `verdict ${tone}`
  byId('verdict').replaceChildren(
    ...(isSigned(state.link) || state.tab === 'sign' ? [element('strong', {}, title), ` ${reason}`] : []),
  )
  byId('canonical').textContent = shorten(canonical, 2000)
}

export function setUpSignPanel(): void {
  const boxes = scopeNames(127).map((value) => element('input', { type: 'checkbox', value }))
  byId('scope').append(...boxes.map((box) => element('label', { className: 'inline' }, box, box.value)))
  byId('scope').onchange = () =>
    change({ scope: boxes.reduce((scope, box, bit) => scope | (Number(box.checked) << bit), 0) })
  byId('make-key').onclick = () => report('sign-note', makeKey)
  byId('sign-link').onclick = () => report('sign-note', signLink)
  field('public-key').oninput = () => change({ publicKey: field('public-key').value })
  for (const id of ['private-key', 'expires', 'embed-key']) field(id).oninput = () => render(current())

  let shownLink: string | undefined
  onState((state) => {
    // A signed link brings its own scope.
    const stated = state.link === shownLink ? undefined : scopeOf(state.link)
    shownLink = state.link
    if (stated !== undefined && stated !== state.scope) queueMicrotask(() => change({ scope: stated }))
    for (const [bit, box] of boxes.entries()) box.checked = Boolean(state.scope & (1 << bit))
    if (field('public-key').value !== state.publicKey) field('public-key').value = state.publicKey
    render(state)
  })
}
