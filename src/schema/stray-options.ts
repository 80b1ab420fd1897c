// TypeScript lets a misspelled option pass beside a right one, since a codec infers the type of its options.
import { warnOnce } from '../base/options.js'
import type { Param } from './param.js'

const OPTIONS = ['key', 'aliases', 'default', 'keepDefault', 'min', 'max', 'separator', 'invalid']

/** A codec keeps its options as its properties. Its methods, and a list's `item`, are none. */
function warnOfStrayOptions(param: Param<unknown>): void {
  for (const [name, value] of Object.entries(param)) {
    if (OPTIONS.includes(name) || name === 'item' || typeof value === 'function') continue
    warnOnce(`hpurl: A codec's option "${name}" is ignored; expected { ${OPTIONS.join(', ')} }`)
  }
}

export function checkOptionsInDevelopment(param: Param<unknown>): void {
  try {
    if (process.env.NODE_ENV !== 'production') warnOfStrayOptions(param)
  } catch {
    // No bundler has said which mode this is.
  }
}
