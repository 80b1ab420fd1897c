import { isObject } from '../base/object.js'
import { sameData } from '../schema/data.js'
import { type Edits, edited } from '../schema/edits.js'
import type { Field, Issue, Texts } from '../schema/field.js'
import { attempt } from '../schema/param.js'
import type { View } from '../schema/view.js'

export interface State<Values> {
  values: Values
  issues: Issue[]
}

/** Gives the same objects for as long as a link holds the same state, even if the view is made anew each time. */
export type StateReader = <Values>(view: View<Values>, link: string, edits?: Edits) => State<Values>

interface FieldState {
  field: Field
  texts?: Texts
  value?: unknown
  issues?: Issue[]
}

const isSameValue = ({ encode }: Field, a: unknown, b: unknown): boolean =>
  sameData(a, b) || (isObject(a) && isObject(b) && attempt(() => sameData(encode(a), encode(b))) === true)

function readField(field: Field, texts: Texts, last: FieldState | undefined): FieldState {
  const isSameText = last && sameData(last.texts ?? [], texts ?? [])
  if (isSameText && last.field === field) return last
  const issues: Issue[] = []
  const value = field.decode(texts, issues)
  return {
    field,
    texts,
    issues,
    value: isSameText && isSameValue(field, last.value, value) ? last.value : value,
  }
}

export function createReader(): StateReader {
  let readings: FieldState[] = []
  let migrationIssues: Issue[] = []
  let inputs: unknown[] = []
  let state: State<Record<string, unknown>> | undefined

  const readAll = (view: View<unknown>, link: string, edits: Edits | undefined): FieldState[] => {
    migrationIssues = []
    const texts = view.textsOf(edits?.size ? edited(link, edits) : link, migrationIssues)
    return view.fields.map((field, index) => {
      const edit = edits?.get(field.key)
      // A costly value is shown as it was given, so that it is encoded once a write.
      if (edit?.field?.name === field.name) return edit as FieldState
      return readField(field, texts[index], readings[index])
    })
  }

  return <Values>(view: View<Values>, link: string, edits?: Edits) => {
    const last = readings
    if ([view, link, edits].some((input, index) => input !== inputs[index])) {
      inputs = [view, link, edits]
      readings = readAll(view as View<unknown>, link, edits)
    }
    // Svelte's `bind:` assigns to the object that was handed out, so that is compared as well.
    const isCurrent = ({ field, value }: FieldState, index: number): boolean =>
      Object.is(value, last[index]?.value) && Object.is(value, state?.values[field.name])
    const issues = migrationIssues.concat(...readings.map((reading) => reading.issues ?? []))
    if (!state || !readings.every(isCurrent)) {
      const values = Object.fromEntries(readings.map(({ field, value }) => [field.name, value]))
      state = { values, issues: state?.issues ?? issues }
    }
    if (!sameData(issues, state.issues)) state = { ...state, issues }
    return state as State<Values>
  }
}
