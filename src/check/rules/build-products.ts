// A page in a project's source often loads files that only a build or a server makes.
import type { Entry } from '../workspace/entry.js'
import { filesNamed } from '../workspace/namesakes.js'
import { extensionOf } from '../workspace/paths.js'
import { readSettings } from '../workspace/read.js'

/** What a compiler or a bundler writes, and the types of file that it starts from. */
const SOURCES_BY_PRODUCT = new Map([
  ['.js', ['.ts', '.tsx', '.jsx', '.mjs', '.coffee', '.dart', '.elm', '.cljs', '.js']],
  ['.css', ['.scss', '.sass', '.less', '.styl', '.pcss', '.css']],
])
const RECIPE =
  /^((gnu)?makefile|justfile|rakefile|dockerfile|CMakeLists\.txt|(package|angular)\.json|(pom|build)\.xml|.*\.([cm]?[jt]s|sh|ps1|py|rb|go|gradle|kts|sbt|bazel))$/i

const namesByFolder = new WeakMap<Entry, Set<string>>()

/** The names of files that the scripts in a folder speak of. */
function namedByRecipesIn(folder: Entry): Set<string> {
  let names = namesByFolder.get(folder)
  if (!names) {
    const recipes = [...folder.children.values()].filter(
      ({ name, kind }) => kind === 'file' && RECIPE.test(name),
    )
    names = new Set(recipes.flatMap((recipe) => readSettings(recipe).match(/[\w.@+-]+/g) ?? []))
    namesByFolder.set(folder, names)
  }
  return names
}

/** `main.min.js` is made of `main.js` or `main.ts`. */
function sourcesOf(name: string): string[] {
  const extension = extensionOf(name)
  const stem = name.slice(0, -extension.length).replace(/([.-](min|bundle))+$/, '')
  return (SOURCES_BY_PRODUCT.get(extension) ?? [])
    .map((other) => stem + other)
    .filter((other) => other !== name)
}

/** Whether the repository has a source for a file that a page loads, or a script around the page names the file. */
export const isBuildProduct = (name: string, page: Entry): boolean =>
  sourcesOf(name).some((source) => filesNamed(source, page.root).length > 0) ||
  page.ancestors.some((folder) => namedByRecipesIn(folder).has(name))
