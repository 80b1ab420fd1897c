import type { Setting } from '../settings/setting.js'
import { escapeForPattern } from '../site/addresses.js'

/** Such groups are filled in in their order. */
const UNNAMED = ''

/** `:name`, `:name*`, `:name+`, `:name(pattern)` or `(pattern)`, as path-to-regexp has them. */
function ruleOf(from: string, to: string): (path: string) => string | undefined {
  const names: string[] = []
  const source = from.replace(
    /(:\w+)(\([^()]*\))?([*+])?|(\([^()]*\))|[\s\S]/g,
    (part, name, own, repeat, bare) => {
      if (!name && !bare) return escapeForPattern(part)
      names.push(name ?? UNNAMED)
      // A pattern of the user's own is taken to match anything, so that it cannot make the search slow.
      return own || repeat || bare ? '(.*)' : '([^/]+?)'
    },
  )
  const pattern = new RegExp(`^${source}$`)
  return (path) => {
    const match = pattern.exec(path)
    if (!match) return undefined
    const unnamed = match.slice(1).filter((_, at) => names[at] === UNNAMED)
    return to.replace(
      /(:\w+)(?:\([^()]*\))?[*+]?|\([^()]*\)/g,
      (_, name) => (name ? match[names.indexOf(name) + 1] : unnamed.shift()) ?? '',
    )
  }
}

/** From the path of a source to the path that it is built from. */
export function rewriterOf(rewrites: Setting): (path: string) => string {
  const rules = rewrites.entries.map(([from, { text = from }]) => ruleOf(from, text))
  return (path) => rules.reduce<string | undefined>((done, rule) => done ?? rule(path), undefined) ?? path
}
