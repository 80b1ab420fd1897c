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

/** If the browser refuses, the text is selected in `fieldId`, where it has one. */
export async function copy(text: string, fieldId?: string): Promise<string> {
  if (!text) return 'There is nothing to copy yet.'
  try {
    await navigator.clipboard.writeText(text)
    return 'Copied.'
  } catch {
    if (fieldId) field(fieldId).select()
    return `The browser does not let this page copy. ${fieldId ? 'The text is selected, so copy' : 'Copy'} it yourself.`
  }
}

export const copyField = (id: string): Promise<string> => copy(field(id).value.trim(), id)

export function setUpNotes(): void {
  const clearOutcomes = (): void => {
    for (const outcome of document.querySelectorAll('.outcome')) outcome.replaceChildren()
  }
  onState(clearOutcomes)
  addEventListener('input', clearOutcomes, { capture: true })
}
