import { once } from '../../../documents/once.js'
import type { Entry } from '../../workspace/entry.js'
import { withoutExtension } from '../../workspace/paths.js'
import { readSettings } from '../../workspace/read.js'
import { filesIn } from './addresses.js'
import type { Template } from './templates.js'

const COMPONENT_FILE = /\.([jt]sx|js|vue|astro|svelte)$/
/** What stands at the start of a line starts the next declaration, unless it closes this one. */
const DECLARATION =
  /^(?:export\s+)?(?:default\s+)?(?:async\s+)?(?:function|const|class)\s+([A-Z]\w*).*(?:\n(?![a-z]).*)*/gm

const declaredIn = (file: Entry): [string, Template][] =>
  Array.from(readSettings(file).matchAll(DECLARATION), ([whole, name]) => {
    // In MDX, an empty line ends the code.
    const [text = ''] = file.name.endsWith('.mdx') ? whole.split(/\n\r?\n(?![ \t}])/) : [whole]
    return [name as string, { file, text }]
  })

/** `code-block.tsx` holds `CodeBlock`. */
const keyOf = (name: string): string => name.replace(/[-_]/g, '').toLowerCase()

/** Finds the components of a project: in the file that uses them, in a file of their name, or where one declares them. */
export class Declarations {
  readonly #own = new Map<Entry, Map<string, Template>>()
  readonly #files = once(() => [
    ...filesIn(this.project).filter(({ name }) => COMPONENT_FILE.test(name)),
    ...filesIn(this.project.at('.vitepress')).filter(
      ({ name }) => COMPONENT_FILE.test(name) || name.endsWith('.md'),
    ),
  ])
  readonly #byFileName = once(() => {
    const nameOf = ({ name, parent }: Entry) =>
      withoutExtension(/^index\./.test(name) ? `${parent?.name}` : name)
    return new Map(this.#files().map((file) => [keyOf(nameOf(file)), file]))
  })
  readonly #anywhere = once(
    () =>
      new Map(
        this.#files()
          .filter(({ name }) => name.endsWith('x'))
          .flatMap((file) => [...this.#in(file)]),
      ),
  )

  constructor(readonly project: Entry) {}

  /** `path` is what `user` imports it from. */
  find(name: string, user: Entry, path = ''): Template | undefined {
    const own = this.#in(user).get(name)
    if (own) return own
    const file = [withoutExtension(path.split('/').at(-1) ?? ''), name]
      .map((stem) => this.#byFileName().get(keyOf(stem)))
      .find(Boolean)
    return file ? (this.#in(file).get(name) ?? file) : this.#anywhere().get(name)
  }

  #in(file: Entry): Map<string, Template> {
    const declared =
      this.#own.get(file) ?? new Map(/\.(mdx|[jt]sx?)$/.test(file.name) ? declaredIn(file) : [])
    this.#own.set(file, declared)
    return declared
  }
}
