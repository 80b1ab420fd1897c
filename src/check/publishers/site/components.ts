import { once } from '../../../documents/once.js'
import type { Entry } from '../../workspace/entry.js'
import { withoutExtension } from '../../workspace/paths.js'
import { readSettings } from '../../workspace/read.js'
import { matchesIn, type Scanned } from '../scanned.js'
import { filesIn } from './addresses.js'
import { byOwnSyntax, lettersOf } from './plugins.js'
import type { Addition } from './site.js'
import { additionsOfTemplate, included } from './templates.js'

const IMPORT = /^\s*import\s+([^;'"]+?)\s+from\s+['"]([^'"]+)['"]/gm
const TAG = /(?<![\w\\])<([A-Z]\w*)(?=[\s/>.])/g
const COMPONENT_FILE = /\.([jt]sx|js|vue|astro|svelte)$/
/** Those of the generators' own themes, and others whose names say that they hold no heading. */
const HARMLESS =
  /^(Admonition|Aside|Badge|BrowserOnly|Callout|ClientOnly|Code|CodeBlock|Details|DocCardList|FileTree|Fragment|Mermaid|Picture|Steps?|Tabs?|TabItem|TOCInline|Translate|VPTeam\w*|YouTube\w*)$|(Badge|Banner|Button|Cards?|CardGrid|Chart|Demo|Diagram|Embed|Icon|Illustration|Image|Img|Link|Logo|Player|Screenshot|TOC|Toc|Tweet|Video)$|^Icon/
const REASON = 'A component on the page may make the id'

/** A formatter of Markdown escapes the `_` of a partial's name, which JavaScript reads as it was. */
const unescaped = (path = ''): string => path.replaceAll('\\_', '_')

/** For each file that these pages import by a relative path, the pages that do. */
export function importersAmong(pages: Entry[]): Map<Entry, Entry[]> {
  const importers = new Map<Entry, Entry[]>()
  for (const page of pages)
    for (const [, , path] of readSettings(page).matchAll(IMPORT)) {
      const part = page.parent?.at(unescaped(path))
      if (part) importers.set(part, [...(importers.get(part) ?? []), page])
    }
  return importers
}

const tagsIn = (text: string): string[] =>
  [...new Set(Array.from(text.matchAll(TAG), ([, name]) => name as string))].filter(
    (name) => !HARMLESS.test(name),
  )

/** A component that wraps text makes its ids from how a line or a cell of that text starts, or from its own text. */
function madeOf(wrapped: string, component: Entry): (id: string) => boolean {
  const starts = once(() => wrapped.split(/[\n|]/).map(lettersOf))
  return (id) => {
    const letters = lettersOf(id.replace(/[-_]\d+$/, ''))
    return readSettings(component).includes(id) || starts().some((start) => start.startsWith(letters))
  }
}

/** What the components of a page in MDX or Vue may add to it. They are looked for by name under `project`. */
export function componentsIn(project: Entry): (page: Scanned, file: Entry) => Addition[] {
  const byName = once(() => {
    const files = [project, project.at('.vitepress')].flatMap((folder) => filesIn(folder))
    const nameOf = (file: Entry) =>
      withoutExtension(/^index\./.test(file.name) ? `${file.parent?.name}` : file.name)
    return new Map(files.filter(({ name }) => COMPONENT_FILE.test(name)).map((file) => [nameOf(file), file]))
  })
  const uses = (text: string) =>
    tagsIn(text)
      .filter((name) => !new RegExp(`(function|const) ${name}\\b`).test(text))
      .map((name) => byName().get(name))

  function fileAt(path: string, from: Entry): Entry | undefined {
    if (path.startsWith('.')) return from.parent?.at(path)
    const bare = path.replace(/^(@site|[~@])?\//, '')
    return project.at(bare) ?? project.at(`src/${bare}`)
  }

  return (page, file) => {
    const imports = matchesIn(page, IMPORT)
    const { prose, words } = page
    const names = tagsIn(words)
    const additions = names.flatMap((name): Addition[] => {
      const path = unescaped(imports.find(([, bound]) => bound?.split(/\W+/).includes(name))?.[2])
      if (/\.mdx?$/.test(path)) return [included(fileAt(path, file))]
      const component = byName().get(withoutExtension(path.split('/').at(-1) ?? '')) ?? byName().get(name)
      // One that wraps text shows that text. One that stands alone may show anything.
      if (!words.includes(`</${name}`)) return additionsOfTemplate(component, uses, REASON)
      if (!component) return []
      const affects = madeOf(
        prose.slice(prose.indexOf(`<${name}`), prose.lastIndexOf(`</${name}`)),
        component,
      )
      return additionsOfTemplate(component, uses, REASON).map((addition) =>
        'reason' in addition ? { ...addition, affects } : addition,
      )
    })
    return names.length > 0 ? [...additions, byOwnSyntax(page, REASON)] : []
  }
}
