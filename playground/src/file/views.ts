import { element } from '../dom.js'
import { csvViewer } from './csv-viewer.js'
import { htmlViewer } from './html-viewer.js'
import { hasDelimiter, type OpenFile } from './open-file.js'
import { textViewer } from './text-viewer.js'
import type { OnSelect, View } from './viewer.js'

/** A page or a table cannot show a target such as `#L1`, so the source takes its place for that. */
function orSource(rendered: View, file: OpenFile, onSelect: OnSelect): View {
  const source = textViewer(file, onSelect)
  source.node.hidden = true
  return {
    node: element('div', {}, rendered.node, source.node),
    async mark(targets, link) {
      const showSource = (isShown: boolean): void => {
        rendered.node.hidden = isShown
        source.node.hidden = !isShown
      }
      showSource(false)
      source.mark([], link)
      const outcome = await rendered.mark(targets, link)
      if (outcome || targets.length === 0) return outcome
      showSource(true)
      return `Only the source shows this. ${source.mark(targets, link)}`
    },
  }
}

export async function viewOf(file: OpenFile, onSelect: OnSelect): Promise<View> {
  if (file.type === 'html') return orSource(await htmlViewer(file, onSelect), file, onSelect)
  if (hasDelimiter(file.type)) return orSource(await csvViewer(file, onSelect), file, onSelect)
  return textViewer(file, onSelect)
}
