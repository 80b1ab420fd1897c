import { byId, element, turns } from '../dom.js'
import { copy, note, report } from '../notes.js'
import { bindField } from '../state/fields.js'
import { current, onState, type State } from '../state/state.js'
import { adviceOn } from './advice.js'
import { seemsSigned } from './signature.js'
import { ownKeys } from './trust.js'
import { verdictOn } from './verdict.js'

const LONGEST_WAIT = 60_000

const nextTurn = turns()
let expiryTimer: ReturnType<typeof setTimeout> | undefined

async function showVerdict(state: State): Promise<void> {
  const isLatest = nextTurn()
  const box = byId('verdict')
  clearTimeout(expiryTimer)
  box.ariaBusy = 'true'
  const verdict = await verdictOn(state)
  const advice = await adviceOn(state, verdict)
  if (!isLatest()) return

  const { tone, title, reason, code, expiresAt } = verdict
  const words = [element('strong', {}, title), ` ${reason} `, element('code', {}, code ?? '')]
  const isWanted = seemsSigned(state.link) || state.tab === 'sign'
  Object.assign(box, { className: `verdict ${tone}`, ariaBusy: 'false' })
  box.replaceChildren(...(isWanted ? words : []))
  byId('advice').replaceChildren(...advice)
  if (expiresAt)
    expiryTimer = setTimeout(() => showVerdict(current()), Math.min(+expiresAt - Date.now(), LONGEST_WAIT))
}

function showKeyInUse({ publicKey, pageKey }: State): void {
  const isPageKey = !publicKey.trim() && pageKey
  const words = [
    ownKeys.has(pageKey)
      ? 'Until you paste one, the page trusts the keys that it signed with. The last is '
      : 'Until you paste one, links are checked with a key that came with this page’s address: ',
    element('code', {}, pageKey),
  ]
  note('page-key', isPageKey ? words : '')
}

/** The verdict stays at the top of the window, and the styles keep the focus from going under it. */
function trackVerdictHeight(): void {
  const box = byId('verdict')
  const track = (): void =>
    document.documentElement.style.setProperty('--verdict-height', `${box.offsetHeight}px`)
  new ResizeObserver(track).observe(box)
}

export function setUpVerifyPanel(): void {
  trackVerdictHeight()
  bindField('public-key', 'publicKey')
  bindField('origin', 'origin')
  bindField('path', 'path')
  byId('copy-public-key').onclick = () =>
    report('public-key-note', () => copy(current().publicKey.trim() || current().pageKey))
  onState(showKeyInUse)
  onState(showVerdict)
}
