import { cite, follow, select } from 'hpurl/documents'
import { csvViewer } from './csv-viewer.js'
import { byId, field, messageOf, note, report, turns } from './dom.js'
import { htmlViewer } from './html-viewer.js'
import { SAMPLES } from './samples.js'
import { change, current, onState } from './state.js'
import { textViewer } from './text-viewer.js'
import type { OpenFile, Viewer } from './viewer.js'

const MAX_BYTES = 2 * 1024 * 1024
const VIEWERS: Record<OpenFile['type'], Viewer> = {
  txt: textViewer,
  json: textViewer,
  csv: csvViewer,
  tsv: csvViewer,
  html: htmlViewer,
}

const nextMarking = turns()
const nextOpening = turns()
let shown: { file: OpenFile; view: Awaited<ReturnType<Viewer>> } | undefined

async function markTarget(): Promise<void> {
  const isLatest = nextMarking()
  if (!shown) return
  const { file, view } = shown
  const { link } = current()
  try {
    const hasFragment = /#[^?]/.test(link)
    const { targets, reason } = hasFragment
      ? await follow(link, file.content, { type: file.type })
      : { targets: [], reason: undefined }
    if (!isLatest()) return
    await view.mark(targets, link)
    const line = targets[0]?.line ? `, from line ${targets[0].line}` : ''
    const found = hasFragment ? `${targets.length} marked${line}.` : 'The link has no fragment to follow yet.'
    note('file-note', `${file.name}: ${reason ?? found}`, Boolean(reason))
  } catch (error) {
    if (!isLatest()) return
    view.mark([], link)
    note('file-note', messageOf(error), true)
  }
}

async function linkTo(fragment: () => string | Promise<string>): Promise<void> {
  try {
    change({ link: `${encodeURIComponent(shown?.file.name ?? '')}#${await fragment()}` }, 'push')
  } catch (error) {
    note('file-note', messageOf(error), true)
  }
}

async function open(content: File): Promise<void> {
  const isLatest = nextOpening()
  shown = undefined
  byId('viewer').replaceChildren()
  await report('file-note', async () => {
    if (content.size > MAX_BYTES)
      throw new Error('The playground shows files up to 2 MiB. `hpurl select` takes larger ones.')
    const extension = content.name.toLowerCase().replace(/.*\./, '').replace(/^htm$/, 'html')
    if (/^(pdf|epub)$/.test(extension))
      throw new Error('The playground shows text, CSV, HTML and JSON. `hpurl select` reads this type.')
    const type = Object.hasOwn(VIEWERS, extension) ? (extension as OpenFile['type']) : 'txt'
    // The library's own decoding, so that what is shown is what is searched.
    const text = (await select('#char=0,', content, { type }))[0]?.text ?? ''
    const file = { name: content.name, type, content, text }
    const view = await VIEWERS[type](file, linkTo)
    if (isLatest()) {
      shown = { file, view }
      byId('viewer').replaceChildren(view.node)
    }
    return ''
  })
  await markTarget()
}

export function setUpFilePanel(): void {
  const choose = (file: File | undefined): void => {
    if (!file) return
    change({ tab: 'file', sample: '' })
    open(file)
  }
  const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false
  field('file-input').onchange = () => choose(field('file-input').files?.[0])
  addEventListener('dragover', (event) => hasFiles(event) && event.preventDefault())
  addEventListener('drop', (event) => {
    if (hasFiles(event)) event.preventDefault()
    choose(event.dataTransfer?.files[0])
  })
  byId('cite').onsubmit = (event) => {
    event.preventDefault()
    linkTo(() => {
      if (!shown) throw new Error('Choose a file first.')
      return cite(shown.file.content, field('quote').value, { type: shown.file.type })
    })
  }

  let openSample = ''
  onState(({ sample, tab }) => {
    const text = sample === openSample ? undefined : SAMPLES.get(sample)
    openSample = sample
    if (text) open(new File([text], sample))
    else if (tab === 'file') markTarget()
  })
}
