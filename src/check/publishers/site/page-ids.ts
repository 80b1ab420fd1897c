import { once } from '../../../documents/once.js'
import { lettersOf } from '../../words.js'
import type { Entry } from '../../workspace/entry.js'
import { readSettings } from '../../workspace/read.js'
import type { IdRules } from '../publisher.js'
import { idsIn, type MarkdownReading, scan } from '../reading.js'
import type { Scanned } from '../scanned.js'
import type { Addition, Site } from './site.js'

type Doubt = Extract<Addition, { reason: string }>

/** Where a template or an expression starts in a heading. */
const FILLED_IN = /\{[{%]|\{[a-z]\w*[.}]/
/** The `---` of an example in such a block makes the lines above it look like a heading. */
const OPENS_BLOCK = /^\{%-?\s*(set|capture|raw|highlight|end\w+)\b/
/** As in `{{ $frontmatter.title }}`, `{frontmatter.title}` and `{{ page.title }}`. */
const OWN_TITLE = /^\{[{%]? *\$?(markdoc\.)?(frontmatter\.|page\.)?title *[%}]?\}$/
const TITLE = /^title:(.*\w.*)/m
const COMPONENT = /<[A-Z]/
const EXPLICIT_ID = /\{(#[\w-]+|\/\*[^*]+\*\/)\}$/

/**
 * The id of a heading that is filled in has the letters that are written before and after. A component is run only
 * after the id is made, so at most the words of its tag get into it.
 */
function filledInHeadings({ outline }: Scanned): Doubt[] {
  const reason = 'A template fills in the heading'
  return outline.headings.flatMap(({ source = '' }): Doubt | [] => {
    if (EXPLICIT_ID.test(source) || OPENS_BLOCK.test(source)) return []
    const withoutCode = source.replace(/`[^`]*`/g, (code) => ' '.repeat(code.length))
    const at = withoutCode.search(FILLED_IN)
    if (at < 0) {
      if (!COMPONENT.test(withoutCode)) return []
      const spellings = [source, source.replace(/<[^<>]*>/g, ''), source.replace(/<[A-Z].*>/, '')].map(
        lettersOf,
      )
      return { reason, affects: (id) => spellings.includes(lettersOf(id.replace(/-\d+$/, ''))) }
    }
    const title = OWN_TITLE.test(source) && TITLE.exec(outline.frontMatter ?? '')?.[1]
    if (title && !FILLED_IN.test(title))
      return { reason, affects: (id) => [title, source].map(lettersOf).includes(lettersOf(id)) }
    const start = lettersOf(source.slice(0, at))
    const end = lettersOf(/[^}>)\]]*$/.exec(source.slice(-200))?.[0] ?? '')
    return { reason, affects: (id) => lettersOf(id).startsWith(start) && lettersOf(id).includes(end) }
  })
}

/** A page with all that it takes in, however deep. */
export function assemble(file: Entry, site: Pick<Site, 'additionsTo'>, reading: MarkdownReading) {
  const files = new Set([file])
  const ids = new Set<string>()
  const labels = new Set<string>()
  const doubts: Doubt[] = []
  for (const part of files) {
    const page = scan(readSettings(part), part.name, reading)
    for (const id of idsIn(page, reading)) ids.add(id)
    for (const { label } of page.outline.links) if (label) labels.add(label.toLowerCase())
    for (const addition of [...filledInHeadings(page), ...site.additionsTo(page, part)]) {
      if ('isOwn' in addition && addition.isOwn && part !== file) continue
      if ('markdown' in addition) files.add(addition.markdown)
      else if ('ids' in addition) for (const id of addition.ids) ids.add(id)
      else doubts.push(addition)
    }
  }
  if (files.size > 1)
    doubts.push({
      reason: 'A heading may be repeated by a file that the page includes',
      affects: (id) => ids.has(id.replace(/[-_]\d+$/, '')),
    })
  return { ids, labels, doubts }
}

/** Nothing is read for this until a fragment is not among the page's own ids. */
export function idRulesOf(
  file: Entry,
  site: Pick<Site, 'additionsTo' | 'idFor'>,
  reading: MarkdownReading,
): IdRules {
  const whole = once(() => assemble(file, site, reading))
  return {
    idFor: site.idFor,
    runsScripts: true,
    more: () => whole().ids,
    guessesId: () => whole().doubts.some(({ isOfRule }) => isOfRule),
    whyUnknown: (id) => whole().doubts.find(({ affects }) => affects?.(id) ?? true)?.reason,
  }
}
