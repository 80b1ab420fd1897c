import { split } from 'hpurl'
import { byId } from '../dom.js'
import { holdsKey } from '../state/secrets.js'
import { change, current } from '../state/state.js'
import type { OpenFile } from './open-file.js'

const lastSegment = (address: string): string =>
  new URL(address, 'https://base.invalid/').pathname.replace(/.*\//, '').replace(/%(?![\da-f]{2})/gi, '%25')

/** Whether a link names this file, or no file at all. */
export function pointsAt(link: string, { name }: OpenFile): boolean {
  const { base } = split(link.trim())
  try {
    return base === '' || decodeURIComponent(lastSegment(base)) === name
  } catch {
    return false
  }
}

/** Makes the link point at a fragment of the file. A link that names the file already keeps its address. */
export function linkTo(file: OpenFile, fragment: string): void {
  if (fragment.includes(':~:') && holdsKey(file.text))
    throw new Error('This file holds a private or sealing key, so none of its text is put into a link.')
  const { link } = current()
  const base = (pointsAt(link, file) && split(link.trim()).base) || encodeURIComponent(file.name)
  // A longer link takes more room above, and would move the file from under the pointer.
  const top = (): number => byId('file').getBoundingClientRect().top
  const before = top()
  change({ link: `${base}#${fragment}` })
  scrollBy(0, top() - before)
}
