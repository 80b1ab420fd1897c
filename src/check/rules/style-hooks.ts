// A style sheet may select a picture by a fragment that the picture itself knows nothing of: `img[src$="#wide"]`.
import type { Entry } from '../workspace/entry.js'
import { onceForEach } from '../workspace/facts.js'
import { filesUnder } from '../workspace/namesakes.js'
import { readSettings } from '../workspace/read.js'

const STYLE_SHEET = /\.(s?css|sass|less|styl)$/
const SELECTOR = /\[src[*$]=["']?#([\w-]+)/g

const hooksUnder = onceForEach((root: Entry) => {
  const sheets = filesUnder(root).filter(({ name }) => STYLE_SHEET.test(name))
  return new Set(
    sheets.flatMap((sheet) => Array.from(readSettings(sheet).matchAll(SELECTOR), ([, id]) => id)),
  )
})

export const isStyleHook = (fragment: string, root: Entry): boolean => hooksUnder(root).has(fragment)
