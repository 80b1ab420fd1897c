// Every site has a way of its own to keep old addresses alive. Whatever the way, the address is written down for it.
import { frontMatterOf } from '../../documents/formats/markdown/front-matter.js'
import type { PageLink, Unknown } from '../graph/link.js'
import { groupBy } from '../group-by.js'
import { endAlike, isMarkdown } from '../publishers/site/addresses.js'
import type { Entry } from '../workspace/entry.js'
import { onceForEach } from '../workspace/facts.js'
import { stepsOf } from '../workspace/lookup.js'
import { filesUnder } from '../workspace/namesakes.js'
import { mayHaveFrontMatter, readSettings } from '../workspace/read.js'

/** `_redirects` is followed exactly, and so are the keys that a known generator has. */
const LIST_OF_REDIRECTS = /^(?!_redirects$).*redirect.*\.(json|ya?ml|toml|txt|csv|map|conf)$/i
const ALIASES = /^(?:alias|redirects?|RedirectFrom|old[-_]?(?:url|path)s?):(.*(?:[\r\n]+[ \t]*- .*)*)/gim
const DESTINATION = /^\W*(to|destination|target|new\w*)\b/
const PATH = /(?<![\w.-])[\w.-]*\/[\w./-]*/g
const REDIRECTED: Unknown = { reason: 'A list of redirects or aliases has the address', isRedirect: true }

const stepsIn = (path: string): string[] => stepsOf(path.replace(/(\/index)?\.(html|mdx?)$/, '')).names

function formerPathsIn(file: Entry): string[] {
  if (LIST_OF_REDIRECTS.test(file.name))
    return readSettings(file)
      .split(/[\r\n]/)
      .flatMap((line) => (DESTINATION.test(line) ? [] : (line.match(PATH)?.[0] ?? [])))
  if (!isMarkdown(file) || !mayHaveFrontMatter(file)) return []
  const { text = '' } = frontMatterOf(readSettings(file)) ?? {}
  return Array.from(text.matchAll(ALIASES), ([, value = '']) => value.match(PATH) ?? []).flat()
}

const formerByName = onceForEach((root: Entry) =>
  groupBy(filesUnder(root).flatMap(formerPathsIn).map(stepsIn), (steps) => steps.at(-1)),
)

/** A list may leave out the site's base, and a relative link leaves out the start of its address. */
export function whyRedirected({ path, source: { file } }: PageLink): Unknown | undefined {
  const steps = stepsIn(path)
  const named = steps.length > 0 ? formerByName(file.root).get(steps.at(-1)) : undefined
  return named?.some((other) => endAlike(steps, other)) ? REDIRECTED : undefined
}
