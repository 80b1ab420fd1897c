// The scripts of a project are never run. Their text tells what they could do.
import type { Entry } from '../../workspace/entry.js'
import { readSettings } from '../../workspace/read.js'

const SPECIFIER =
  /(?:\bfrom|\bimport|\brequire(?:\.resolve)?)\s*\(?\s*['"]((?:\.\.?|@site|[~@])\/[^'"\n]*)['"]/g
const ENDINGS = ['ts', 'mts', 'js', 'mjs', 'cjs', 'tsx', 'jsx'].flatMap((type) => [
  `.${type}`,
  `/index.${type}`,
])
const MAX_FILES = 200

/** The file that an import names. An alias is taken to stand for the project's folder or its `src`. */
export function importedFile(path: string, from: Entry | undefined, project: Entry): Entry | undefined {
  const bare = path.replace(/^(@site|[~@])\//, '')
  const starts = bare === path ? [from] : [project, project.at('src')]
  return [bare, ...ENDINGS.map((ending) => bare + ending), bare.replace(/js$/, 'ts')]
    .flatMap((name) => starts.map((start) => start?.at(name)))
    .find((file) => file?.kind === 'file')
}

/** The text of these scripts, and of all in the repository that they import. */
export function codeOf(scripts: Entry[], project: Entry): string {
  const files = new Set(scripts)
  const texts: string[] = []
  for (const file of files) {
    const text = readSettings(file)
    if (texts.push(text) === MAX_FILES) break
    for (const [, path = ''] of text.matchAll(SPECIFIER)) {
      const imported = importedFile(path, file.parent, project)
      if (imported && /\.([cm]?[jt]sx?|vue|astro|svelte)$/.test(imported.name)) files.add(imported)
    }
  }
  return texts.join('\n')
}

/** The first number of the version that a project asks for. A workspace may keep it in its catalog. */
export function majorVersionOf(name: string, project: Entry): number | undefined {
  const asked = new RegExp(`(?:"|^ +'?)${name}["']?: *["']?[~^]?(\\d+|next)`, 'm')
  const [version] = [project, ...project.ancestors]
    .flatMap(({ children }) =>
      ['package.json', 'pnpm-workspace.yaml'].flatMap((file) => children.get(file) ?? []),
    )
    .flatMap((file) => asked.exec(readSettings(file))?.[1] ?? [])
  if (version === undefined) return undefined
  return version === 'next' ? Infinity : Number(version)
}
