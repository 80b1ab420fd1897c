// What is wrong with a link that did not verify, and the way on from there.
import { type Damage, diagnose, verify } from 'hpurl/sign'
import { button, element } from '../dom.js'
import { isIncomplete } from '../state/secrets.js'
import { change, type State } from '../state/state.js'
import { sentence, shorten } from '../words.js'
import { seemsSigned } from './signature.js'
import { ownKeys, trustedKeysOf } from './trust.js'
import type { Verdict } from './verdict.js'

/** The verdict says these already. */
const IN_VERDICT: Damage['kind'][] = ['altered', 'malformed']

const paragraph = (text: string): HTMLElement => element('p', {}, text)

async function damageIn(state: State): Promise<HTMLElement[]> {
  const link = state.link.trim()
  const keys = trustedKeysOf(state)
  // Without a usable key the damage can still be named.
  const { damage, repaired } = await diagnose(link, keys).catch(() => diagnose(link))
  // Only a repair shows that a parameter was not the signer's own.
  const findings = damage.filter(({ kind }) => !IN_VERDICT.includes(kind) && (repaired || kind !== 'tracker'))
  if (findings.length === 0) return []
  const list = element('ul', {}, ...findings.map(({ message }) => element('li', {}, sentence(message))))
  const found = [element('h2', {}, 'What happened to this link'), list]
  if (!repaired) {
    const next =
      keys.length > 0
        ? 'It cannot be repaired under the trusted key. Ask for the link again.'
        : 'Under Sign, paste the sender’s public key, and the page will try to repair it.'
    return [...found, paragraph(next)]
  }
  return [
    ...found,
    element('h3', {}, 'Repaired, it has a good signature'),
    element('p', { id: 'repaired', className: 'code' }, shorten(repaired, 2000)),
    button('Use the repaired link', () => change({ link: repaired })),
  ]
}

async function offerOfPageKey({ link, publicKey }: State): Promise<HTMLElement[]> {
  if (!publicKey.trim() || ownKeys.size === 0) return []
  const isSignedHere = await verify(link.trim(), [...ownKeys], { now: 0 }).then(Boolean, () => false)
  if (!isSignedHere) return []
  return [
    paragraph(
      'This link was signed on this page, with a key other than the one that you trust. Yours was kept.',
    ),
    button('Trust this page’s key instead', () => change({ publicKey: '' })),
  ]
}

export async function adviceOn(state: State, { tone, code }: Verdict): Promise<HTMLElement[]> {
  if (tone === 'good' || tone === 'partial' || code === 'EXPIRED' || isIncomplete(state.link)) return []
  // Any other link is suspected only by a reader who has brought a key to check it with.
  if (!seemsSigned(state.link) && !(state.tab === 'sign' && state.publicKey.trim())) return []
  if (code === 'WRONG_TARGET' || code === 'SCOPE_TOO_NARROW')
    return [button('Allow any origin and path', () => change({ origin: '', path: '' }))]
  const offer = tone === 'bad' ? await offerOfPageKey(state) : []
  // The verdict already says why a link cannot even be diagnosed.
  return offer.length ? offer : damageIn(state).catch(() => [])
}
