import type { Entry } from '../../workspace/entry.js'
import { withoutExtension } from '../../workspace/paths.js'
import { readSettings } from '../../workspace/read.js'
import { matchesIn, type Scanned } from '../scanned.js'
import { isMarkdown } from '../site/addresses.js'
import type { Addition } from '../site/site.js'
import { additionsOfTemplate } from '../site/templates.js'

/** The ways in which generators take in another file. The one group that matches is its name. */
const INCLUDE = new RegExp(
  [
    /\{%-?\s*(?:include\w*|render(?:File)?)\s+["']?([^\s"'%,]*)/,
    /<include\b[^<>]*>\s*([^\s<#]*)/,
    /\[!INCLUDE\s*\[[^\]\n]*\]\(([^\s()#]*)/,
    /<!--\s*@include:?\s*([^\s#{]*)/,
    /\[[^[\]\n]*\]\(([^\s()]*)\s+["']:include/,
    /\{\{[<%]|^```@(?:docs|autodocs)|^> (?:MODULE|\w*TYPES): /,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gim',
)
/** A page may be a copy of another that its front matter names. */
const NAMED_SOURCE = /^\w+: *["']?([^\s"':]+\.mdx?)["']?\s*$/gm
const CAPTURE =
  /\{%-?\s*(?:set \w+\s*-?%|capture\b|highlight\b).*?(?:\{%-?\s*end(?:set|capture|highlight)|$)/gs
const REASON = 'A template writes a part of the page'

/** What the files that a page includes may add to it. They are looked for beside it, and then by name among `files`. */
export function includesAmong(files: Entry[]): (page: Scanned, file: Entry) => Addition[] {
  function fileOf(match: RegExpExecArray, from: Entry): Entry | undefined {
    const name = match.slice(1).find(Boolean)
    if (!name) return undefined
    const beside = from.parent?.at(name)
    if (beside?.kind === 'file') return beside
    const ending = `/${name.replace(/^[./]+/, '')}`
    const [only, other] = files.filter((file) => {
      if (!ending.includes(`/${withoutExtension(file.name)}`)) return false
      const path = `/${file.pathFrom(file.root)}`
      return path.endsWith(ending) || withoutExtension(path).endsWith(ending)
    })
    return other ? undefined : only
  }
  const uses = (text: string, from: Entry) =>
    Array.from(text.matchAll(INCLUDE), (match) => fileOf(match, from))

  return (page, from) => [
    ...matchesIn(page, INCLUDE).flatMap((match) => {
      const file = fileOf(match, from)
      return file && isMarkdown(file) ? { markdown: file } : additionsOfTemplate(file, uses, REASON)
    }),
    ...[...(page.outline.frontMatter ?? '').matchAll(NAMED_SOURCE)].flatMap((match) => {
      const file = fileOf(match, from)
      return file ? { markdown: file } : []
    }),
  ]
}

const captured = new WeakMap<Entry, string>()

/** Whether a link is spelled in a block that a template takes as a value. */
export function isCaptured(href: string, file: Entry): boolean {
  if (!captured.has(file)) captured.set(file, readSettings(file).match(CAPTURE)?.join('\n') ?? '')
  return captured.get(file)?.includes(href) === true
}
