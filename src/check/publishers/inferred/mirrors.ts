// Translations and versions have the same pages. As soon as one loses a page, a route into another reaches more.
import type { Entry } from '../../workspace/entry.js'
import { onceForEach } from '../../workspace/facts.js'
import { filesIn, foldersIn, isInside, isMarkdown } from '../site/addresses.js'
import { ENGLISH, LANGUAGE } from './languages.js'
import type { InferredRoute } from './route.js'

/** Whether most pages of a folder have namesakes among some files. */
function mirrors(folder: Entry, files: Entry[]): boolean {
  const [names, pages] = [new Set(files.map(({ name }) => name)), filesIn(folder).filter(isMarkdown)]
  return pages.filter(({ name }) => names.has(name)).length * 2 > pages.length
}

/** The main language lies in the English folder, or else around the others. */
const isTranslation = onceForEach((own: Entry): boolean => {
  const languages = foldersIn(own.parent).filter(({ name }) => LANGUAGE.test(name))
  const english = languages.find(({ name }) => ENGLISH.test(name))
  const isMain = (file: Entry) => !languages.some((language) => isInside(file, language))
  return mirrors(own, english ? filesIn(english) : filesIn(own.parent).filter(isMain))
})

const withFoldersIn = (folder: Entry): Entry[] => [folder, ...foldersIn(folder)]

/** Whether a route leads into another language or version than its prefix names, or without one than the main. */
export function isIntoMirror({ prefix, folder }: InferredRoute): boolean {
  const folders = [folder, ...folder.ancestors]
  const steps = prefix.split('/').filter((step) => step && !folders.some(({ name }) => name === step))
  const namedIn = ({ children }: Entry) => steps.flatMap((step) => children.get(step) ?? [])
  if (folder.parent && namedIn(folder.parent).some((named) => mirrors(named, filesIn(folder)))) return true

  const own = folders.find(({ name }) => LANGUAGE.test(name))
  if (own && prefix.includes(`/${own.name}/`)) return false
  const languages = withFoldersIn(own?.parent ?? folder)
    .flatMap(withFoldersIn)
    .flatMap(namedIn)
    .filter(({ name }) => LANGUAGE.test(name))
  return [...languages, ...(own && !ENGLISH.test(own.name) ? [own] : [])].some(isTranslation)
}
