import { linkToSelection, reveal } from 'hpurl/page'
import { element } from './dom.js'
import { onSelection, type Viewer } from './viewer.js'

/** The sandbox stops scripts and the page's policy stops loading. These could still look up a host or navigate. */
function inert(html: string): string {
  const parsed = new DOMParser().parseFromString(html, 'text/html')
  for (const node of parsed.querySelectorAll('link, meta, base, iframe, frame, noscript, template'))
    node.remove()
  for (const anchor of parsed.querySelectorAll('a, area'))
    for (const name of ['href', 'xlink:href']) anchor.removeAttribute(name)
  return `<!doctype html>${parsed.documentElement.outerHTML}`
}

export const htmlViewer: Viewer = async ({ name, text }, onSelect) => {
  const node = element('iframe', { title: name, srcdoc: inert(text) })
  // Same origin, so that this page can mark it. Without allow-scripts nothing in it runs.
  node.setAttribute('sandbox', 'allow-same-origin')
  const loaded = new Promise<Document>((resolve) =>
    node.addEventListener('load', () => resolve(node.contentDocument as Document)),
  )
  loaded.then((document) => {
    document.addEventListener('click', (event) => event.preventDefault())
    onSelection(document.documentElement, () =>
      onSelect(() => {
        const link = linkToSelection({ document })
        if (!link) throw new Error('Nothing sets that passage apart from an earlier copy; select more.')
        return link.slice(link.indexOf(':~:'))
      }),
    )
  })

  let undo = (): void => {}
  return {
    node,
    async mark(targets, link) {
      const document = await loaded
      const { scrollX, scrollY } = window
      undo()
      const found = targets.length ? reveal(link, { document }) : null
      const outline = found?.kind === 'top' ? undefined : (found?.node as HTMLElement | undefined)?.style
      outline?.setProperty('outline', '3px solid #f5b800')
      undo = () => {
        found?.clear()
        outline?.removeProperty('outline')
      }
      // Scrolling to an element scrolls the pages around its frame too.
      scrollTo(scrollX, scrollY)
    },
  }
}
