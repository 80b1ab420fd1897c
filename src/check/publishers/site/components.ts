import { once } from '../../../documents/once.js'
import { lettersOf } from '../../words.js'
import type { Entry } from '../../workspace/entry.js'
import { readSettings } from '../../workspace/read.js'
import { matchesIn, type Scanned } from '../scanned.js'
import { escapeForPattern, filesIn, isMarkdown } from './addresses.js'
import { Declarations } from './declarations.js'
import { codeOf, importedFile } from './own-code.js'
import { byOwnSyntax } from './plugins.js'
import type { Addition } from './site.js'
import { additionsOfTemplate, fileOf, included, type Template, textOf, type Uses } from './templates.js'
import { couldBeSpelled } from './vocabulary.js'

const IMPORT = /^\s*import\s+([^;'"]+?)\s+from\s+['"]([^'"]+)['"]/gm
const TAG = /(?<![\w\\])<([A-Z]\w*)(?=[\s/>.])/g
/** A component may add to it for each of its parts, as in `a_first`. */
const GIVEN_ID = /<[A-Z]\w* id="([^"]+)"/g
/** Those of the generators' own themes, and others whose names say that they hold no heading. */
const HARMLESS =
  /^(Admonition|Aside|Badge|BrowserOnly|Callout|ClientOnly|Code|CodeBlock|Details|DocCardList|Files?|FileTree|Folder|Fragment|Mermaid|Picture|Steps?|Tabs?|TabItem|TOCInline|Translate|VPTeam\w*|YouTube\w*)$|(Badge|Banner|Button|Cards?|CardGrid|Chart|Demo|Diagram|Embed|Icon|Illustration|Image|Img|Link|Logo|Player|Screenshot|TOC|Toc|Tweet|Video)$|^Icon/
const OF_ICONS = /lucide|icons?\b/
/** Code that takes its data from outside the repository, or gives a fragment a meaning of its own. */
const REACHES_OUT =
  /\bfetch\w*\(|axios|useSWR|useQuery|usePluginData|useGlobalData|node_modules|\.hash\b|hashchange|swagger|redoc|openapi/i
const NAMED_FOR_OUTSIDE =
  /Remote|External|Fetch|Git[Hh]ub|Swagger|Redoc|Open[Aa][Pp][Ii]|Playground|Repl|Editor/
const ADDS_TO_LINK =
  /[^`]\$\{[\w.]*\b(to|href)\b|\+ *[\w.]*\b(to|href)\b|(join|resolve|[uU]rl|Link|Path)\([^()]*\b(to|href)\b/
const REASON = 'A component on the page may make the id'

/** A formatter of Markdown escapes the `_` of a partial's name, which JavaScript reads as it was. */
const unescaped = (path = ''): string => path.replaceAll('\\_', '_')

const pathOfImport = (name: string, imports: RegExpExecArray[]): string =>
  unescaped(imports.find(([, bound]) => bound?.split(/\W+/).includes(name))?.[2])

/** The Markdown files that a page imports. */
export const importedBy = (page: Entry, project: Entry): (Entry | undefined)[] =>
  Array.from(readSettings(page).matchAll(IMPORT), ([, , path]) => unescaped(path))
    .filter((path) => /\.mdx?$/.test(path))
    .map((path) => importedFile(path, page.parent, project))

const tagsIn = (text: string): string[] =>
  [...new Set(Array.from(text.matchAll(TAG), ([, name]) => name as string))].filter(
    (name) => !HARMLESS.test(name),
  )

/** A component that wraps text makes its ids from how a line or a cell of that text starts, or from its own text. */
function madeOf(wrapped: string, component: Template): (id: string) => boolean {
  const starts = once(() => wrapped.split(/[\n|]/).map(lettersOf))
  return (id) => {
    const letters = lettersOf(id.replace(/[-_]\d+$/, ''))
    return textOf(component).includes(id) || starts().some((start) => start.startsWith(letters))
  }
}

/** Narrows doubts to the ids that are possible. */
export const narrowed = (
  additions: Addition[],
  isPossible: (id: string, hasKnownShape: boolean) => boolean,
): Addition[] =>
  additions.map((addition) =>
    'reason' in addition
      ? {
          ...addition,
          affects: (id) => (addition.affects?.(id) ?? true) && isPossible(id, addition.affects !== undefined),
        }
      : addition,
  )

/** What the components of a page in MDX or Vue may add to it. They are looked for by name under `project`. */
export function componentsIn(project: Entry): (page: Scanned, file: Entry) => Addition[] {
  const declarations = new Declarations(project)
  // What a component takes from a package is a control or a frame, which has only the ids that it is given.
  const uses: Uses = (text, file) => {
    const imports = [...readSettings(file).matchAll(IMPORT)]
    return tagsIn(text).flatMap((name) => {
      const path = pathOfImport(name, imports)
      return /\.mdx?$/.test(path) ? [undefined] : (declarations.find(name, file, path) ?? [])
    })
  }

  /** A component can only use the repository's words, unless its code, or its name if that is all we have, reaches out. */
  function additionsOfLone(name: string, component: Template | undefined, page: Entry): Addition[] {
    const reachesOut = once(() =>
      component ? REACHES_OUT.test(codeOf([fileOf(component)], project)) : NAMED_FOR_OUTSIDE.test(name),
    )
    return narrowed(
      additionsOfTemplate(component, uses, REASON),
      (id, hasKnownShape) => reachesOut() || couldBeSpelled(id, page, hasKnownShape),
    )
  }

  const parts = once(() => filesIn(project).filter(isMarkdown))
  /** An alias such as `@fragments/` is usually named after its folder. */
  function byAlias(ending: string): Entry | undefined {
    const [only, other] = parts().filter((part) => `/${part.pathFrom(project)}`.endsWith(ending))
    return other ? undefined : only
  }

  function fileAt(path: string, from: Entry): Entry | undefined {
    if (path.startsWith('.')) return from.parent?.at(path)
    const bare = path.replace(/^(@site|[~@])?\//, '')
    return project.at(bare) ?? project.at(`src/${bare}`) ?? byAlias(`/${path.replace(/^[@~#$]/, '')}`)
  }

  return (page, file) => {
    const imports = matchesIn(page, IMPORT)
    const { prose } = page
    const words = page.words.slice(page.outline.frontMatter?.length)
    const names = tagsIn(words)
    const additions = names.flatMap((name): Addition[] => {
      const path = pathOfImport(name, imports)
      if (/\.mdx?$/.test(path)) return [included(fileAt(path, file))]
      if (OF_ICONS.test(path)) return []
      const component = declarations.find(name, file, path)
      // VitePress takes a Markdown file for a component too.
      if (component && !('text' in component) && isMarkdown(component)) return [included(component)]
      // One that wraps text shows that text. One that stands alone may show anything.
      if (!words.includes(`</${name}`)) return additionsOfLone(name, component, file)
      if (!component) return []
      const isOfText = madeOf(
        prose.slice(prose.indexOf(`<${name}`), prose.lastIndexOf(`</${name}`)),
        component,
      )
      return narrowed(additionsOfTemplate(component, uses, REASON), isOfText)
    })
    if (names.length === 0) return []
    // A page that is nothing but a component is a program.
    if (page.isStub && !additions.some((addition) => 'markdown' in addition))
      return [{ reason: REASON, isOwn: true }]
    const given = Array.from(words.matchAll(GIVEN_ID), ([, id]) => id as string)
    const isOfGiven = (id: string) =>
      given.some((start) => id.startsWith(start) && /^[_:]/.test(id.slice(start.length)))
    return [...additions, byOwnSyntax(page, REASON), { reason: REASON, affects: isOfGiven }]
  }
}

/** Tells whether the component that holds a link in a page adds to it, as `<ApiLink to="a">` may lead to `/api/a`. */
export function completesLinks(project: Entry): (href: string, page: Entry) => boolean {
  const declarations = new Declarations(project)
  return (href, page) => {
    const text = readSettings(page)
    const start = text.lastIndexOf(
      '<',
      text.search(new RegExp(`(to|href)=\\{?["'\`]${escapeForPattern(href)}["'\`]`)),
    )
    const [, name = ''] = /^<(\w+)/.exec(text.slice(start, start + 100)) ?? []
    const path = pathOfImport(name, [...text.matchAll(IMPORT)])
    const component = /^@(docusaurus|astrojs)\//.test(path) ? undefined : declarations.find(name, page, path)
    return component !== undefined && ADDS_TO_LINK.test(readSettings(fileOf(component)))
  }
}
