// A note is either drawn from the state, or is the outcome of an action. An outcome goes at the next change.
import { byId, field } from './dom.js'
import { onState } from './state/state.js'
import { messageOf, type Wording } from './words.js'

type Content = Node | string

export function note(id: string, content: Content | Content[], isBad = false): void {
  byId(id).replaceChildren(...[content].flat().filter(Boolean))
  byId(id).classList.toggle('bad', isBad)
}

/** Shows what `work` has to say, or why it failed, in an element of the class "outcome". */
export async function report(
  id: string,
  work: () => Content | Content[] | Promise<Content | Content[]>,
  wording?: Wording,
): Promise<void> {
  try {
    note(id, await work())
  } catch (error) {
    note(id, messageOf(error, wording), true)
  }
  if (byId(id).hasChildNodes()) byId(id).scrollIntoView({ block: 'nearest' })
}

export async function copyField(id: string): Promise<string> {
  const text = field(id).value.trim()
  if (!text) return 'There is nothing to copy yet.'
  try {
    await navigator.clipboard.writeText(text)
    return 'Copied.'
  } catch {
    field(id).select()
    return 'The browser does not let this page copy. The text is selected, so copy it yourself.'
  }
}

export function setUpNotes(): void {
  const clearOutcomes = (): void => {
    for (const outcome of document.querySelectorAll('.outcome')) outcome.replaceChildren()
  }
  onState(clearOutcomes)
  addEventListener('input', clearOutcomes, { capture: true })
}
