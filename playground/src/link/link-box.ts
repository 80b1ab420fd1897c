import { byId } from '../dom.js'
import { copy, report } from '../notes.js'
import { bindField } from '../state/fields.js'
import { isIncomplete } from '../state/secrets.js'
import { change, current } from '../state/state.js'
import { unwrapped } from './unwrapped.js'

async function copyLink(): Promise<string> {
  const { link } = current()
  if (isIncomplete(link)) throw new Error('Not copied, because a part of the link is missing.')
  const mended = unwrapped(link)
  if (mended === link.trim()) return copy(mended, 'link')
  change({ link: mended })
  return `The line breaks were taken out. ${await copy(mended, 'link')}`
}

export function setUpLinkBox(): void {
  bindField('link', 'link')
  byId('copy').onclick = () => report('link-note', copyLink)
}
