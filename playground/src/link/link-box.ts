import { byId } from '../dom.js'
import { copyField, report } from '../notes.js'
import { bindField } from '../state/fields.js'
import { isIncomplete } from '../state/secrets.js'
import { current } from '../state/state.js'

async function copyLink(): Promise<string> {
  if (isIncomplete(current().link)) throw new Error('Not copied, because a part of the link is missing.')
  return copyField('link')
}

export function setUpLinkBox(): void {
  bindField('link', 'link')
  byId('copy').onclick = () => report('link-note', copyLink)
}
