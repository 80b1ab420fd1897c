import { reasonOf } from '../base/error.js'
import { invalidOption } from '../base/options.js'
import { sameData } from '../schema/data.js'
import type { Field, Issue } from '../schema/field.js'
import { fromControls, hasSeparator, isBoolean, toControls } from '../schema/form.js'
import type { Patch } from '../schema/view.js'
import type { Store } from './store.js'

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement

/** What these hold is no state, or must never reach an address. */
const UNBOUND_TYPES = /^(password|file|submit|reset|button|image)$/

const isControl = (element: Element): element is Control =>
  element.matches('input, select, textarea') && !UNBOUND_TYPES.test((element as Control).type)

const isCheckable = (control: Control): control is HTMLInputElement => /^(checkbox|radio)$/.test(control.type)

/** Looked up each time, since a page may add controls later. */
const controlsOf = (form: HTMLFormElement, field: Field): Control[] =>
  [...form.elements].filter(isControl).filter(({ name }) => name === field.name || name === field.key)

/** A list with a separator is typed whole, if it has just one box. */
function holdWhole([control, ...others]: Control[], field: Field): boolean {
  const isBox = control !== undefined && !(control instanceof HTMLSelectElement) && !isCheckable(control)
  return isBox && others.length === 0 && hasSeparator(field)
}

/** What a control adds to its field. */
function textsIn(control: Control, field: Field): string[] {
  if (control instanceof HTMLSelectElement) return [...control.selectedOptions].map(({ value }) => value)
  if (!isCheckable(control)) return [control.value]
  if (control.type === 'checkbox' && isBoolean(field)) return [String(control.checked)]
  return control.checked ? [control.value] : []
}

function reasonAgainst(field: Field, texts: string[]): string {
  const issues: Issue[] = []
  field.decode(texts, issues)
  return issues[0]?.reason ?? 'not valid'
}

function show(controls: Control[], field: Field, value: unknown): void {
  const texts = toControls(field, value, holdWhole(controls, field))
  controls.forEach((control, index) => {
    control.setCustomValidity('')
    if (control instanceof HTMLSelectElement && control.multiple) {
      for (const option of control.options) option.selected = texts.includes(option.value)
    } else if (!isCheckable(control)) control.value = texts[index] ?? ''
    else if (control.type === 'checkbox' && isBoolean(field)) control.checked = value === true
    else control.checked = texts.includes(control.value)
  })
}

/**
 * Ties a plain `<form>` to a store, both ways, by the names of its controls. A reset gives them their defaults.
 * Returns the way to stop.
 *
 * @example
 * declare const form: HTMLFormElement
 * const stop = bindForm(form, createStore(defineParams({ q: string({ default: '' }) }), { debounce: 200 }))
 */
export function bindForm<Values>(form: HTMLFormElement, store: Store<Values>): () => void {
  if (!form?.elements) invalidOption(`bindForm takes a <form>, and got ${form}`)
  const { fields } = store.view
  const stop = new AbortController()
  const valueIn = (field: Field): unknown => store.get()[field.name as keyof Values]
  /** The value that each field's controls stand for. What is half typed, such as `1.`, stays until that changes. */
  const shown = new Map<Field, unknown>()
  let editing: Field | undefined

  const showChanges = (): void => {
    for (const field of fields) {
      const isShown = field === editing || (shown.has(field) && sameData(shown.get(field), valueIn(field)))
      if (!isShown) show(controlsOf(form, field), field, valueIn(field))
      shown.set(field, valueIn(field))
    }
  }

  const onEdit = ({ target }: Event): void => {
    const control = target as Control
    editing = fields.find((field) => controlsOf(form, field).includes(control))
    const field = editing
    if (!field) return
    const controls = controlsOf(form, field)
    const texts = controls.flatMap((each) => textsIn(each, field))
    const value = fromControls(field, texts, holdWhole(controls, field))
    control.setCustomValidity(value === undefined && texts.some(Boolean) ? reasonAgainst(field, texts) : '')
    store
      .set({ [field.name]: value } as Patch<Values>)
      .catch((error) => control.setCustomValidity(reasonOf(error)))
    editing = undefined
  }

  const onReset = (event: Event): void => {
    if (event.target !== form || event.defaultPrevented) return
    const bound = fields.filter((field) => controlsOf(form, field).length)
    store.set(Object.fromEntries(bound.map(({ name }) => [name, undefined])) as Patch<Values>)
    // The browser resets the controls after this event, to what the markup says.
    setTimeout(() => {
      shown.clear()
      if (!stop.signal.aborted) showChanges()
    })
  }

  /** With nowhere to go, Enter would reload the page and hand the values to the server. */
  const onSubmit = (event: SubmitEvent): void => {
    const goesNowhere = !form.hasAttribute('action') && !form.hasAttribute('method')
    if (goesNowhere && !event.submitter?.hasAttribute('formaction')) event.preventDefault()
  }

  // At the root, since a control may be outside its form.
  const root = form.getRootNode()
  const { signal } = stop
  for (const type of ['input', 'change']) root.addEventListener(type, onEdit, { signal, capture: true })
  root.addEventListener('reset', onReset, { signal })
  form.addEventListener('submit', onSubmit, { signal })
  signal.addEventListener('abort', store.subscribe(showChanges))
  return () => stop.abort()
}
