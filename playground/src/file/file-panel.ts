import { split } from 'hpurl'
import type { Outcome } from 'hpurl/documents'
import { button, byId, element, field, turns } from '../dom.js'
import { note, report } from '../notes.js'
import { change, onState, type State } from '../state/state.js'
import { messageOf, sentence, type Wording } from '../words.js'
import { checkQuote } from './check-quote.js'
import { anchorsOf, linkToQuote } from './choices.js'
import { onDroppedFiles } from './drops.js'
import { linkTo, pointsAt } from './link-to-file.js'
import { contentOf, hasDelimiter, keep, type OpenFile, openFile, TYPES, typeOf } from './open-file.js'
import type { OnSelect, View } from './viewer.js'
import { viewOf } from './views.js'

interface Shown {
  file: OpenFile
  view: View
}

const WORDING: Wording = {
  TOO_LARGE: 'The file is too large or too deeply nested to read as this type. Try reading it as Text.',
}

const QUOTE_WORDING: Wording = {
  UNSUPPORTED_TYPE: 'A quote is checked in text, Markdown or HTML. Read the file as Text, or press Link.',
}

const nextMarking = turns()
/** The file of the present state. `key` tells whether a new state has the same. */
let opening: { key: string; closer: AbortController; shown: Promise<Shown> } | undefined

async function show(content: Blob, state: State, signal: AbortSignal): Promise<Shown> {
  const file = await openFile(content, state, signal)
  const onSelect: OnSelect = (fragment) =>
    report('quote-note', async () => {
      linkTo(file, await fragment())
      return ''
    })
  // A broken file has no anchors, and following a link in it says why.
  const [view, anchors] = await Promise.all([viewOf(file, onSelect), anchorsOf(file).catch(() => [])])
  signal.throwIfAborted()
  byId('viewer').replaceChildren(view.node)
  byId('anchors').replaceChildren(...anchors)
  return { file, view }
}

function shownFor(state: State): Promise<Shown> | undefined {
  const key = JSON.stringify([state.fileId, state.fileName, state.fileType, state.delimiter])
  if (opening?.key === key) return opening.shown
  opening?.closer.abort()
  for (const id of ['viewer', 'anchors', 'places', 'file-note']) byId(id).replaceChildren()
  const [content, closer] = [contentOf(state), new AbortController()]
  opening = content && { key, closer, shown: show(content, state, closer.signal) }
  return opening?.shown
}

/** What to say when there is nothing to follow in the file. */
function idleNote(link: string, file: OpenFile): (Node | string)[] {
  const fragment = link.slice(split(link).base.length + 1)
  if (pointsAt(link, file) || !fragment) return [`${file.name} is open. Select some of it to get a link.`]
  return [
    `${file.name} is open, but the link points somewhere else. Select some of the file, or `,
    button('Follow its fragment in this file', () =>
      change({ link: `${encodeURIComponent(file.name)}#${fragment}` }),
    ),
  ]
}

async function markTarget({ file, view }: Shown, link: string, isLatest: () => boolean): Promise<void> {
  if (!pointsAt(link, file) || !/#[^?]|:~:/.test(link)) {
    note('file-note', idleNote(link, file))
    await view.mark([], link)
    return
  }
  const { status, targets, reason } = await file.document
    .follow(link)
    .catch((error): Outcome => ({ status: 'missing', targets: [], reason: messageOf(error, WORDING) }))
  if (!isLatest()) return
  const marked = await view.mark(targets, link)
  const words = [`${file.name}:`, reason ? sentence(reason) : marked]
  if (isLatest()) note('file-note', words.filter(Boolean).join(' '), !['found', 'unchecked'].includes(status))
}

async function showFile(state: State): Promise<void> {
  const isLatest = nextMarking()
  if (state.tab !== 'file') return
  try {
    const shown = await shownFor(state)
    if (!isLatest()) return
    const lost = `Choose ${state.fileName} again. Files stay on your device, so a reload or a shared address has none.`
    if (shown) await markTarget(shown, state.link.trim(), isLatest)
    else note('file-note', state.fileName && lost)
  } catch (error) {
    if (isLatest()) note('file-note', `${state.fileName}: ${messageOf(error, WORDING)}`, true)
  }
}

function choose(files: FileList | null): void {
  const [file, other] = files ?? []
  if (!file) return
  change({ tab: 'file', ...keep(file) })
  if (other)
    note('quote-note', `Only one file is open at a time, so ${file.name} was taken and the rest were not.`)
}

function setUpReadingOptions(): void {
  byId('file-type').append(
    ...Object.entries(TYPES).map(([value, name]) => element('option', { value }, name)),
  )
  byId('file-type').onchange = () => change({ fileType: field('file-type').value })
  byId('delimiter').onchange = () => change({ delimiter: field('delimiter').value })
  onState((state) => {
    field('file-type').value = typeOf(state)
    field('delimiter').value = state.delimiter
    byId('reading-options').hidden = !contentOf(state)
    byId('delimiter-option').hidden = !hasDelimiter(typeOf(state))
  })
}

function setUpQuotes(): void {
  const answer = (ask: typeof linkToQuote | typeof checkQuote): Promise<void> => {
    const work = async (): Promise<string | HTMLElement[]> => {
      if (!opening) throw new Error('Choose a file first.')
      return ask((await opening.shown).file, field('quote').value)
    }
    return report('quote-note', work, QUOTE_WORDING)
  }
  field('quote').oninput = () => byId('places').replaceChildren()
  byId('check-quote').onclick = () => answer(checkQuote)
  byId('cite').onsubmit = (event) => {
    event.preventDefault()
    answer(linkToQuote)
  }
}

export function setUpFilePanel(): void {
  setUpReadingOptions()
  onDroppedFiles(window, choose)
  byId('choose-file').onclick = () => field('file-input').click()
  field('file-input').onchange = () => {
    choose(field('file-input').files)
    // So that the same file can be chosen again.
    field('file-input').value = ''
  }
  setUpQuotes()
  onState(showFile)
}
