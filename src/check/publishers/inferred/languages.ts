// A site in several languages often links without naming one, and its server keeps the reader's.
import type { Entry } from '../../workspace/entry.js'
import type { Lookup } from '../../workspace/lookup.js'
import { extensionOf } from '../../workspace/paths.js'
import { foldersIn, isInside, isMarkdown } from '../site/addresses.js'
import type { InferredRoute } from './route.js'

export const LANGUAGE = /^[a-z]{2}([-_][A-Za-z]{2,4})?$/
export const ENGLISH = /^en\b/
const VERSION = /^v?\d+(\.[\dx]+)+$/
export const LANGUAGE_IN_A_NAME = /\.([a-z]{2}(?:-[A-Za-z]{2,4})?)\.mdx?$/

/** For a route into the folder of one language, a route for each language, with its name before the prefix. So too for versions. */
export function translationsOf({ prefix, folder, hasPages, isGiven }: InferredRoute): InferredRoute[] {
  const folders = [folder, ...folder.ancestors]
  const kind = [LANGUAGE, VERSION].find((pattern) => folders.some(({ name }) => pattern.test(name)))
  const own = folders.find(({ name }) => kind?.test(name))
  if (!own || !hasPages || (kind === VERSION && prefix.includes(`/${own.name}/`))) return []
  const languages = foldersIn(own.parent).filter(({ name }) => kind?.test(name))
  return languages.flatMap((language) => {
    const translated = languages.length > 1 ? language.at(folder.pathFrom(own)) : undefined
    return translated ? { prefix: `/${language.name}${prefix}`, folder: translated, hasPages, isGiven } : []
  })
}

/** The address of the same page in the language of the page that links to it, if that has one. */
export function inLanguageOf(
  from: Entry,
  address: string,
  translations: InferredRoute[],
): string | undefined {
  const route = translations.find(({ folder }) => isInside(from, folder))
  if (route) return `/${route.prefix.split('/')[1]}${address}`
  const language = LANGUAGE_IN_A_NAME.exec(from.name)?.[1]
  return language && address.replace(/\/?$/, `.${language}`)
}

/** Beside `a.md` or `a.en.md` may lie `a.fr.md`. A link means the language that it names, or else that of its page. */
export function inLanguageOfLink(lookup: Lookup, path: string, from: Entry): Lookup {
  // Zola's `@/` names a source exactly.
  if (lookup.status !== 'found' || !isMarkdown(lookup.entry) || path.startsWith('@/')) return lookup
  const { name, parent } = lookup.entry
  const [stem, ending] = [name.replace(/(\.en(-[A-Z]{2})?)?\.mdx?$/, ''), extensionOf(name)]
  const [entry] = [
    ...path.split('/').filter((step) => LANGUAGE.test(step)),
    LANGUAGE_IN_A_NAME.exec(from.name)?.[1],
  ].flatMap((language) => (language && parent?.children.get(`${stem}.${language}${ending}`)) || [])
  return entry ? { ...lookup, entry } : lookup
}
