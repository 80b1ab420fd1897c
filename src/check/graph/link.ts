import type { ProblemCode } from '../types.js'
import type { Entry } from '../workspace/entry.js'

export interface Fault {
  code: ProblemCode
  message: string
  suggestion?: string | undefined
  /** Whether the suggestion is the one target that can be meant. */
  isCertain?: boolean | undefined
}

export type Verdict = 'found' | 'unchecked' | 'external' | Fault

/** A link as one folder or page reads it. All its uses share this. */
export interface Link {
  href: string
  /** Missing while its fragment waits to be looked for in `target`. */
  verdict: Verdict | undefined
  target: Entry | undefined
  /** Without its `#`. */
  fragment: string
  /** On GitHub, a file is also shown as numbered lines, and with `?plain=1` only so. */
  view: 'page' | 'lines' | 'either'
}

export const settled = (href: string, verdict: Verdict): Link => ({
  href,
  verdict,
  target: undefined,
  fragment: '',
  view: 'page',
})
