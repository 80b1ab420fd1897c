// All that is drawn comes from this state. It lives in the page's own address, so Back undoes a step.
import { boolean, defineParams, integer, oneOf, string, type ValuesOf } from 'hpurl/schema'
import { createStore } from 'hpurl/store'
import { forAddress, isIncomplete } from './secrets.js'

export const TABS = ['read', 'sign', 'values', 'file'] as const
export const FIRST_LINK = 'https://shop.example/birds?lang=en#results?q=snowy+owl&sort=price&page=2'

const text = (key?: string) => string({ default: '', ...(key && { key }) })
const view = defineParams({
  link: string({ default: FIRST_LINK }),
  tab: oneOf(TABS, { default: 'read' }),
  /** For the next signature. A signed link states its own. */
  scope: integer({ default: 127, min: 0, max: 127 }),
  expires: oneOf(['', '10s', '15m', '7d'], { default: '' }),
  embedKey: boolean({ default: false }),
  /** The key that the reader trusts. Only the reader changes it. */
  publicKey: text('key'),
  /** The key of what this page signed last. It is trusted only while the reader has given none. */
  pageKey: text(),
  origin: text(),
  path: text(),
  fileName: text('sample'),
  /** Names a file of the reader's own among those in memory. A sample has none. */
  fileId: text(),
  fileType: text(),
  delimiter: text(),
  /** Names, among those in memory, the texts that the address has only in part. */
  withheld: text(),
})
export type State = ValuesOf<typeof view>

const TYPED_TEXTS = ['link', 'publicKey', 'origin', 'path'] as const
export type TypedText = (typeof TYPED_TEXTS)[number]

const store = createStore(view)
const withheldTexts = new Map<string, Partial<State>>()
const listeners: ((state: State) => void)[] = []
let fieldBeingEdited: EventTarget | null = null

/** It differs after a reload too, when older history entries still have theirs. */
export const newId = (): string => Math.random().toString(36).slice(2, 10)

export const current = (): State => ({ ...store.get(), ...withheldTexts.get(store.get().withheld) })

/** The link, for an action that would pass it on. */
export function wholeLink(): string {
  const { link } = current()
  if (isIncomplete(link)) throw new Error('A part of the link is missing. Paste it again first.')
  return link
}

function withoutSecrets(state: State): State {
  const names = TYPED_TEXTS.filter((name) => forAddress(state[name], name) !== state[name])
  if (names.length === 0) return { ...state, withheld: '' }
  const withheld = newId()
  withheldTexts.set(withheld, Object.fromEntries(names.map((name) => [name, state[name]])))
  return {
    ...state,
    ...Object.fromEntries(names.map((name) => [name, forAddress(state[name], name)])),
    withheld,
  }
}

/** One step, which Back undoes. With `'replace'` it is part of the step before. */
export function change(changes: Partial<State>, history: 'push' | 'replace' = 'push'): void {
  store.set(withoutSecrets({ ...current(), ...changes }), { history })
}

/** A run of typing in one field is one step, and a paste is a step of its own. */
export function edit(event: Event, changes: Partial<State>): void {
  const isPaste = event instanceof InputEvent && /Paste|Drop/.test(event.inputType)
  change(changes, event.target === fieldBeingEdited && !isPaste ? 'replace' : 'push')
  fieldBeingEdited = isPaste ? null : event.target
}

function endStep(): void {
  fieldBeingEdited = null
}

export function onState(listener: (state: State) => void): void {
  listeners.push(listener)
}

export function start(): void {
  addEventListener('focusout', endStep)
  addEventListener('copy', endStep)
  // Safari gives a button no focus.
  addEventListener('click', ({ target }) => target instanceof HTMLButtonElement && endStep())
  store.subscribe(() => {
    endStep()
    const state = current()
    for (const listener of listeners) listener(state)
  })
}
