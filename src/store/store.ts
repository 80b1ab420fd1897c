import { fieldNamed } from '../schema/field.js'
import type { Patch, View } from '../schema/view.js'
import type { Adapter } from './adapter.js'
import { addressOf, type WriteOptions } from './address.js'
import type { Change, Edit, Edits } from './edits.js'
import { type Readable, watch } from './readable.js'
import { windowAdapter } from './window-adapter.js'

/**
 * A store's defaults for writing, and where it keeps its link.
 *
 * @example
 * const options: StoreOptions = { history: 'push', debounce: 200 }
 */
export interface StoreOptions extends WriteOptions {
  adapter?: Adapter | undefined
}

/**
 * Typed state that lives in the fragment.
 *
 * @example
 * const nextPage = (store: Store<{ page: number }>) => store.set(({ page }) => ({ page: page + 1 }))
 */
export interface Store<Values> extends Readable<Values> {
  /**
   * Changes the state at once. Resolves to `true` when the address has it, and to `false` if the user moved
   * to another entry first. Rejects, with nothing changed, if a value cannot be written.
   */
  set(changes: Patch<Values> | ((values: Values) => Patch<Values>), options?: WriteOptions): Promise<boolean>
  /** Sets every value to its default. */
  reset(options?: WriteOptions): Promise<boolean>
  /** The current link with these changes, for an `<a href>`. */
  link(changes?: Patch<Values>): string
}

/**
 * Keeps a view's values in the address bar. Making a store neither reads nor writes anything.
 *
 * @example
 * const store = createStore(defineParams({ page: integer({ default: 1 }) }))
 * store.subscribe(({ page }) => console.log(page))
 * await store.set({ page: 2 }, { history: 'push' })
 */
export function createStore<Values>(view: View<Values>, defaults?: StoreOptions): Store<Values> {
  const { fields } = view
  const adapter = defaults?.adapter ?? windowAdapter
  const address = addressOf(adapter)
  const initial = view.read('')
  // Each field's last texts and value, so that a value keeps its identity while its text is unchanged.
  const known: Edit[] = []
  let values = initial
  let readLink: string | undefined
  let readEdits: Edits | undefined

  const get = (): Values => {
    const link = adapter.read()
    const edits = address.pending()
    if (link !== readLink || edits !== readEdits) {
      readLink = link
      readEdits = edits
      const inLink = view.textsOf(link)
      fields.forEach(({ name, key, decode, encode }, index) => {
        const edit = edits.get(key)
        const texts = edit?.texts ?? inLink[index] ?? []
        if (edit?.encode === encode) known[index] = edit
        else if (JSON.stringify(known[index]?.texts) !== JSON.stringify(texts))
          known[index] = { texts, value: decode(texts) }
        const value = known[index]?.value
        if (!Object.is(value, values[name as keyof Values])) values = { ...values, [name]: value }
      })
    }
    return values
  }

  const editsFor = (changes: Patch<Values>): Change[] =>
    Object.entries(changes).map(([name, value]) => {
      const { key, encode } = fieldNamed(fields, name)
      const texts = encode(value, true)
      return [key, texts ? { texts } : { value, encode }]
    })

  const set: Store<Values>['set'] = async (changes, options) =>
    address.queue(editsFor(typeof changes === 'function' ? changes(get()) : changes), {
      ...defaults,
      ...options,
    })

  return {
    get,
    getOnServer: () => (adapter.onServer ? get() : initial),
    subscribe: (listener) => watch(get, address.subscribe, listener),
    set,
    reset: (options) => set(initial, options),
    link: (changes = {}) => address.link(editsFor(changes)),
  }
}
