import { linkToSelection, type Revealed, reveal } from 'hpurl/page'
import { element } from '../dom.js'
import { counted } from '../words.js'
import { onDroppedFiles } from './drops.js'
import { onSelection } from './selection.js'
import type { Viewer } from './viewer.js'

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"

/**
 * Scripts and loading are stopped twice: by the playground's policy, which the frame inherits, and by its own.
 * The elements that are removed could still look up a host or navigate.
 */
function inert(html: string): string {
  const parsed = new DOMParser().parseFromString(html, 'text/html')
  for (const node of parsed.querySelectorAll('script, link, meta, base, iframe, frame, noscript, template'))
    node.remove()
  for (const anchor of parsed.querySelectorAll('a, area'))
    for (const name of ['href', 'xlink:href']) anchor.removeAttribute(name)
  parsed.head.insertAdjacentHTML(
    'afterbegin',
    `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`,
  )
  return `<!doctype html>${parsed.documentElement.outerHTML}`
}

function fragmentOfSelection(document: Document): string {
  const link = linkToSelection({ document })
  if (!link) throw new Error('Nothing sets that passage apart from an earlier copy. Select more.')
  return link.slice(link.indexOf(':~:'))
}

/** Gives the way to remove the outline. */
function outline(found: Revealed | null): () => void {
  const style = found?.kind === 'top' ? undefined : (found?.node as HTMLElement | undefined)?.style
  style?.setProperty('outline', '3px solid #f5b800')
  return () => {
    found?.clear()
    style?.removeProperty('outline')
  }
}

export const htmlViewer: Viewer = ({ name, text, signal }, onSelect) => {
  const node = element('iframe', { className: 'pane', title: name, srcdoc: inert(text) })
  // Same origin, so that this page can mark it. Without allow-scripts, WebKit calls none of this page's listeners.
  node.setAttribute('sandbox', 'allow-same-origin allow-scripts')
  const loaded = new Promise<Document>((resolve) =>
    node.addEventListener('load', () => resolve(node.contentDocument as Document)),
  )
  loaded.then((document) => {
    document.addEventListener('click', (event) => event.preventDefault())
    onSelection(document.documentElement, signal, () => onSelect(() => fragmentOfSelection(document)))
    onDroppedFiles(node.contentWindow as Window, (_, { dataTransfer }) =>
      dispatchEvent(Object.assign(new Event('drop'), { dataTransfer })),
    )
  })

  let unmark = (): void => {}
  return {
    node,
    async mark(targets, link) {
      const document = await loaded
      const { scrollX, scrollY } = window
      unmark()
      document.getSelection()?.removeAllRanges()
      const found = targets.length ? reveal(link, { document }) : null
      unmark = outline(found)
      // Scrolling to an element scrolls the pages around its frame too.
      scrollTo(scrollX, scrollY)
      if (found?.kind === 'top') return 'The link points at the top of the page.'
      const isInvisible = (found?.node as Element | undefined)?.getClientRects?.().length === 0
      return found && !isInvisible ? `${counted(found.ranges.length || 1, 'place')} marked.` : ''
    },
  }
}
