// Sites that want capitals in their ids copy VitePress's function for slugs, and leave out a step or two.
import type { SlugRule } from './reading.js'

const DECLARED =
  /\bslugify(?:\s*=\s*\(?\w+[^=\n]{0,40}=>|\(\w+[^{\n]{0,40}\{\s*return\b\s*\(?)\s*\w+((?:\s*(?:\/\/.*|\.\w+\(.*\)))+)/
const USUAL_SIGNS = 'rSpecial = /[\\s~`!@#$%^&*()\\-_+=[\\]{}|\\\\;:'
const NEEDED = [
  ".normalize('NFKD')",
  ".replace(rCombining,'')",
  ".replace(rControl,'')",
  ".replace(rSpecial,'-')",
  ".replace(/^(\\d)/,'_$1')",
]
const MERGING = ".replace(/-{2,}/g,'-')"
const TRIMMING = ".replace(/^-+|-+$/g,'')"
const LOWERING = '.toLowerCase()'

/** How the `slugify` in some code differs from the usual one. Nothing if it has a step that is not known. */
export function slugRuleIn(code: string): SlugRule | undefined {
  const chain = DECLARED.exec(code)?.[1] ?? ''
  const steps = chain
    .replace(/^[ \t]*\/\/.*/gm, '')
    .replace(/\s/g, '')
    .replaceAll('"', "'")
    .replaceAll('\\-', '-')
  const rest = [...NEEDED, MERGING, TRIMMING, LOWERING].reduce((left, step) => left.replace(step, ''), steps)
  if (rest !== '' || !NEEDED.every((step) => steps.includes(step))) return undefined
  if (!code.replace(/=\s+/g, '= ').includes(USUAL_SIGNS)) return undefined
  return { keepsCase: !steps.includes(LOWERING), keepsEnds: !steps.includes(TRIMMING) }
}
