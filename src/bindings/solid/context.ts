import { createContext } from 'solid-js'
import type { Adapter } from '../../store/adapter.js'

/** A page that the router is rendering in a transition, while the address is still the last page's. */
export interface ComingPage {
  link: string
  /** Resolves when the router has finished or given up. */
  ended: Promise<void>
}

export interface Provided {
  adapter?: Adapter | undefined
  /** What the caller is rendered for, if that is not the address. */
  arrival?(): ComingPage | undefined
}

export const ProvidedContext = /* @__PURE__ */ createContext<Provided>({})
