import type { Entry } from '../../workspace/entry.js'
import type { Plugin } from '../site/plugins.js'
import type { Project } from '../site/project.js'

const SNIPPET = /^[ \t]*-+8<-+(?:[ \t]+["']([^"'\n]+)["']|[ \t\r]*\n([\s\S]*?)^[ \t]*-+8<-+)/gm
const INCLUDE = /\{%-?\s*include(?:[-_]markdown)?\s+["']([^"'\n]+)["']|\{![+>-]*\s*([^\s!]+)/g

/** Gives the files that a page's text takes in, by snippets or by a plugin. One that is not here is `undefined`. */
export function includesBy(
  project: Project,
  docs: Entry,
  extensions: Plugin[],
): (text: string, file: Entry) => (Entry | undefined)[] {
  const snippets = extensions.find(({ name }) => name === 'pymdownx.snippets')?.options
  const bases = (snippets?.get('base_path').texts ?? []).map((path) => project.folder.at(path))
  return (text, file) => {
    const starts = [project.folder, docs, ...bases, file.parent, docs.at('snippets'), docs.parent]
    const find = (path: string) =>
      starts.flatMap((start) => start?.at(path.trim().replace(/:.*/, '')) ?? []).find((part) => part !== file)
    const named = [
      ...[...text.matchAll(SNIPPET)].flatMap(
        ([, one, many = '']) => one ?? many.match(/^[ \t]*[^\s;].*/gm) ?? [],
      ),
      ...Array.from(text.matchAll(INCLUDE), ([, quoted, bare = '']) => quoted ?? bare),
    ]
    return [
      ...named.map(find),
      ...(snippets?.get('auto_append').texts ?? []).flatMap((path) => find(path) ?? []),
    ]
  }
}
