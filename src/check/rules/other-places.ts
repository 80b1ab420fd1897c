// A file may be shown in another place than where it lies, and have its links written for that place.
import { percentDecode } from '../../core/decode.js'
import { type PageLink, targetOf } from '../graph/link.js'
import { isInManual } from '../publishers/inferred/signs.js'
import { isMarkdown } from '../publishers/site/addresses.js'
import { lettersOf } from '../words.js'
import type { Entry } from '../workspace/entry.js'
import { factOf, onceForEach } from '../workspace/facts.js'
import { lookUp, stepsOf } from '../workspace/lookup.js'
import { filesNamed, filesUnder } from '../workspace/namesakes.js'

const PART_FOLDER = /^[._]?(partials?|includes?|snippets?|fragments?)$/i
const TEMPLATE_FOLDER = /^[._]?(templates?|skeletons?)$/i
const TEMPLATE_NAME = /(^|[._-])(template|tmpl|tpl|in|src|header|footer)[._-]/i
/** What stands for an address that the user of a template is to fill in, as in `[x](project-url)`. */
export const BARE_WORD = /^[\w-]+$/
const FOR_AN_AGENT =
  /^(agents|claude|gemini|skill|copilot-instructions)\.md$|\.(instructions|prompt|agent)\.md$/i
/** A page of its own starts with a title, a picture or front matter. */
const STARTS_AS_SECTION = /^\s*#{2,6} /
const NAMES_REPOSITORY = /"repository":\s*("|\{(?![^}]*"directory"))/

/** Gathers what each Markdown file under a root has. */
export const acrossPages = (namesIn: (page: Entry) => Set<string>): ((root: Entry) => Set<string>) =>
  onceForEach(
    (root: Entry) =>
      new Set(
        filesUnder(root)
          .filter(isMarkdown)
          .flatMap((page) => [...namesIn(page)]),
      ),
  )

export const headingsIn = factOf((text) => new Set(text.match(/^#+ .*/gm)?.map(lettersOf)))
const startsAsSection = factOf((text) => STARTS_AS_SECTION.test(text))
const namesOnlyRepository = factOf((text) => NAMES_REPOSITORY.test(text))
const headingsUnder = acrossPages(headingsIn)

export const namesakesOf = ({ path, source }: PageLink): Entry[] =>
  filesNamed(stepsOf(path).names.at(-1) ?? '', source.file.root)

const isSoundFromRoot = ({ path, source }: PageLink): boolean =>
  path !== '' && lookUp(source.file.root, path).status === 'found'

const isPart = ({ name, ancestors }: Entry): boolean =>
  name.includes('.include.') || ancestors.some((folder) => PART_FOLDER.test(folder.name))

export function isInTemplate(link: PageLink): boolean {
  const { file } = link.source
  const isTemplate =
    isPart(file) ||
    TEMPLATE_NAME.test(file.name) ||
    file.ancestors.some(({ name }) => TEMPLATE_FOLDER.test(name))
  return isTemplate && !targetOf(link) && (BARE_WORD.test(link.href) || namesakesOf(link).length > 0)
}

/** A build may join a section to the file that has the heading. */
export function isInSection({ path, fragment, source: { file } }: PageLink): boolean {
  if (path !== '' || !(isPart(file) || (file.parent !== file.root && startsAsSection(file)))) return false
  const letters = lettersOf(percentDecode(fragment))
  return !headingsIn(file).has(letters) && headingsUnder(file.root).has(letters)
}

/** Many sites show the changelog among their pages. */
export function isInChangelog({ path, lookup, source: { file } }: PageLink): boolean {
  if (!/^changelog\b/i.test(file.name) || lookup.status === 'found' || /\w\.\w/.test(path)) return false
  const name = stepsOf(path).names.at(-1)
  const pages = ['.md', '.mdx', '.tsx'].flatMap((ending) => filesNamed(name + ending, file.root))
  return pages.some(isInManual)
}

/** npm starts a README's links at the top of the repository, unless the manifest names the package's folder. */
export function isForNpm(link: PageLink): boolean {
  const { name, parent } = link.source.file
  const manifest = /^readme\./i.test(name) ? parent?.children.get('package.json') : undefined
  return manifest !== undefined && !targetOf(link) && namesOnlyRepository(manifest) && isSoundFromRoot(link)
}

/** An agent works at the top of the repository, and is shown how to write links. */
export const isForAgent = (link: PageLink): boolean =>
  FOR_AN_AGENT.test(link.source.file.name) &&
  !targetOf(link) &&
  (/^\w*\.?(url|link)$/i.test(link.href) || isSoundFromRoot(link))
