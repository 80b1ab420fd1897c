// A page may be put together from several files. A link in one of them to `#id` may then mean a heading of another.
import { once } from '../../../documents/once.js'
import { groupBy } from '../../group-by.js'
import { lettersOf } from '../../words.js'
import type { Entry } from '../../workspace/entry.js'
import { readSettings } from '../../workspace/read.js'
import { isMarkdown } from '../site/addresses.js'
import type { Addition } from '../site/site.js'

const MAY_TAKE_IN = /\.(mdx?|[jt]sx|astro|vue|svelte|njk|liquid)$/
const TAKEN_IN =
  /(?:\bfrom|include\w{0,20}|\brender\w{0,20}|embed|import|partial)[\s(>:="']+([^\s"'<>()]+\.mdx?)\b|<[A-Z]\w* src="([^\s":]+)"/g
const REASON = 'The file is a part of another page, which may have the id'

/** A part may be named without its ending, and without the `_` that marks it. */
const bare = (path: string): string => path.replace(/(?<=^|\/)_(?=[^/]*$)|\.mdx?$/g, '')

/** The files that are shown on one page with a file, among `files`. */
export function companionsAmong(files: Entry[]): (part: Entry) => Addition[] {
  const takings = once(() =>
    files
      .filter(({ name }) => MAY_TAKE_IN.test(name))
      .flatMap((whole) =>
        Array.from(readSettings(whole).matchAll(TAKEN_IN), ([, path, ofComponent = '']) => ({
          whole,
          path: path ?? ofComponent,
        })),
      ),
  )
  const byName = once(() => groupBy(files.filter(isMarkdown), ({ name }) => bare(name)))
  const parts = once(() =>
    takings().flatMap(({ whole, path }) => {
      const ending = bare(`/${path.replace(/^[@~$./]+/, '')}`)
      const named = byName().get(ending.slice(ending.lastIndexOf('/') + 1)) ?? []
      const part =
        whole.parent?.at(path) ?? named.find((file) => bare(`/${file.pathFrom(file.root)}`).endsWith(ending))
      return part ? { whole, part } : []
    }),
  )

  return (file) =>
    parts()
      .filter(({ part }) => part === file)
      .flatMap(({ whole }): Addition[] => {
        const letters = once(() => lettersOf(readSettings(whole)))
        return [
          isMarkdown(whole)
            ? { markdown: whole }
            : { reason: REASON, affects: (id) => letters().includes(lettersOf(id)) },
          ...parts().flatMap((other) => (other.whole === whole ? { markdown: other.part } : [])),
        ]
      })
}
