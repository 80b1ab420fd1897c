// A style sheet may select a picture by a fragment that the picture itself knows nothing of: `img[src$="#wide"]`.
import type { Entry } from '../workspace/entry.js'
import { readSettings } from '../workspace/read.js'
import { walk } from '../workspace/walk.js'

const STYLE_SHEET = /\.(s?css|sass|less|styl)$/
const SELECTOR = /\[src[*$]=["']?#([\w-]+)/g

const hooksByRoot = new WeakMap<Entry, Set<string | undefined>>()

export function isStyleHook(fragment: string, root: Entry): boolean {
  if (!hooksByRoot.has(root)) {
    const sheets = walk(root).filter(({ name }) => STYLE_SHEET.test(name))
    const hooks = sheets.flatMap((sheet) =>
      Array.from(readSettings(sheet).matchAll(SELECTOR), ([, id]) => id),
    )
    hooksByRoot.set(root, new Set(hooks))
  }
  return hooksByRoot.get(root)?.has(fragment) === true
}
