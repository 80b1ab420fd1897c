import { hideTokens } from 'hpurl/fragments'
import { defineParams, integer, oneOf, string, type ValuesOf } from 'hpurl/schema'
import { createStore } from 'hpurl/store'
import { field, note } from './dom.js'

export const TABS = ['read', 'sign', 'values', 'file'] as const
export const FIRST_LINK = 'https://shop.example/birds?lang=en#results?q=snowy+owl&sort=price&page=2'

const view = defineParams({
  link: string({ default: FIRST_LINK }),
  tab: oneOf(TABS, { default: 'read' }),
  scope: integer({ default: 127, min: 0, max: 127 }),
  publicKey: string({ key: 'key', default: '' }),
  sample: string({ default: '' }),
})
export type State = ValuesOf<typeof view>

const store = createStore(view)
const listeners: ((state: State) => void)[] = []
const MAX_KEPT_LENGTH = 100_000
/** PEM, its bare body, or a JWK's private part, however a link has escaped them. */
const PRIVATE_KEY = /PRIVATE(\W|%20|%2B)*KEY|MC4CAQAw|("|%22)d("|%22)\s*(:|%3A).{0,9}[\w-]{43}/i

// The page may hold more than its address does: the address never gets a secret.
let state = store.get()
let isWriting = false

function isSecret(text: string): boolean {
  const typed = ['private-key', 'seal-key'].map((id) => field(id).value.trim())
  return PRIVATE_KEY.test(text) || typed.some((secret) => secret.length > 20 && text.includes(secret))
}

function reasonNotKept(text: string): string {
  if (isSecret(text)) return 'That looks like a private key, so it is kept out of this page’s address.'
  return text.length > MAX_KEPT_LENGTH ? 'The link is too long to keep in this page’s address.' : ''
}

function publish(next: State): void {
  state = next
  note('link-note', reasonNotKept(state.link))
  for (const listener of listeners) listener(state)
}

export const current = (): State => state

export function change(changes: Partial<State>, history: 'push' | 'replace' = 'replace'): void {
  const next = { ...state, ...changes }
  const kept = (text: string): string => (reasonNotKept(text) ? '' : hideTokens(text).toWellFormed())
  isWriting = true
  store.set({ ...next, link: kept(next.link), publicKey: kept(next.publicKey) }, { history })
  isWriting = false
  publish(next)
}

export const onState = (listener: (state: State) => void): unknown => listeners.push(listener)

export const start = (): unknown => store.subscribe((values) => isWriting || publish(values))
