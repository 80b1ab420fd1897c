// The names that hold across a project of Sphinx.
import { once } from '../../../documents/once.js'
import type { Entry } from '../../workspace/entry.js'
import type { Lookup } from '../../workspace/lookup.js'
import { filesUnder } from '../../workspace/namesakes.js'
import { withoutExtension } from '../../workspace/paths.js'
import { readSettings } from '../../workspace/read.js'
import type { Scanned } from '../scanned.js'
import { filesIn, isInside, isMarkdown } from '../site/addresses.js'
import { labelsIn } from './reading.js'

export const OWN_PAGES = /^(genindex|modindex|py-modindex|search)$/
const RST_LABEL = /^[ \t]*\.\. _`?([^`:\n]+)`?:[ \t\r]*$|^[ \t]+:name:[ \t]+(\S+)/gm
/** A label of MyST in a notebook, in a script or in a template. */
const QUOTED_LABEL = /(?:^|["']|\\n)\(([^()"\n]+)\)=/gm
const MAY_HOLD_LABELS = /\.(md|rst|txt|inc|in|py|j2|jinja2?|tmpl|template|ya?ml)$/
const GLOSSARY = /^(`{3,}|:{3,})\{glossary\}.*\n([\s\S]*?)^\1/gm
/** The start of a name that Python fills in, as in `f"api-{name}"`. */
const NAME_START = /(?<=["'])[a-z][\w.:-]+[-_.:](?=\{|%s|["']\s*\+)/gi

export interface Documents {
  source: Entry
  documents(): Entry[]
  isDocument(file: Entry): boolean
  /** Whether each title is a label, as autosectionlabel has it. */
  hasTitleLabels: boolean
  /** A Markdown document, and those that it includes. */
  scannedWithParts(file: Entry): Scanned[]
}

const nameOf = (label: string): string => label.toLowerCase().replace(/\s+/g, ' ').trim()

const spelledIn = (text: string): string[] =>
  [...text.matchAll(RST_LABEL), ...text.matchAll(QUOTED_LABEL)].map(([, target, option]) =>
    nameOf(target ?? option ?? ''),
  )

const termsIn = (text: string): string[] =>
  [...text.matchAll(GLOSSARY)].flatMap(([, , body = '']) => body.match(/^[^\s:].*/gm) ?? [])

export class Labels {
  readonly #known = once(() => this.#read())
  readonly #loose = once(() => {
    const { source, isDocument } = this.project
    const outside = filesUnder(source.root).filter((file) => isMarkdown(file) && !isInside(file, source))
    const files = [...filesIn(source), ...outside].filter(
      (file) => MAY_HOLD_LABELS.test(file.name) && !isDocument(file),
    )
    return new Set(files.map(readSettings).flatMap(spelledIn))
  })
  readonly #starts = once(() =>
    filesIn(this.project.source)
      .filter(({ name }) => name.endsWith('.py'))
      .flatMap((file) => readSettings(file).match(NAME_START) ?? []),
  )

  constructor(readonly project: Documents) {}

  /** A label leads to its page and to its id there. One outside Markdown leaves no fragment to look for. */
  find(name: string): Lookup | undefined {
    return this.#known().get(nameOf(name)) ?? (OWN_PAGES.test(name) ? this.#elsewhere() : undefined)
  }

  hasPrefix(prefix: string): boolean {
    return [...this.#known().keys()].some((label) => label.startsWith(prefix))
  }

  /** Whether it stands in a file that is no document, but that a script or a directive may bring in. */
  mayBeBroughtIn(name: string): boolean {
    return this.#loose().has(nameOf(name))
  }

  /** Whether the project's own code puts together such names. */
  mayBeMade(name: string): boolean {
    return this.#starts().some((start) => name.startsWith(start))
  }

  #elsewhere(): Lookup {
    return { status: 'found', entry: this.project.source, fragment: '' }
  }

  #read(): Map<string, Lookup> {
    const { source, documents, hasTitleLabels, scannedWithParts } = this.project
    const known = new Map<string, Lookup>()
    for (const file of documents()) {
      const text = readSettings(file)
      const pages = isMarkdown(file) ? scannedWithParts(file) : []
      const name = withoutExtension(file.pathFrom(source))
      const titles = (hasTitleLabels ? pages : [])
        .flatMap(({ outline }) => outline.headings)
        .flatMap((heading) => [heading.text, `${name}:${heading.text}`])
      for (const label of [...spelledIn(text), ...termsIn(text), ...titles])
        known.set(nameOf(label), this.#elsewhere())
      for (const label of pages.flatMap(labelsIn))
        known.set(nameOf(label), { status: 'found', entry: file, fragment: label })
    }
    return known
  }
}
