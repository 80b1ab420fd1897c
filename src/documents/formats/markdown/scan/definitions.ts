import type { OutlineLink } from './outline-types.js'

/** Labels match whatever their case and spacing. Going through both cases folds `ß` too. */
const keyOf = (label: string): string =>
  label
    .trim()
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .toLowerCase()
    .toUpperCase()

/** A document's link reference definitions. Of those with one label, the first counts. */
export class Definitions {
  readonly #byKey = new Map<string, OutlineLink>()
  /** Most references spell a label as its definition does, and need no key. */
  readonly #bySpelling = new Map<string, OutlineLink>()

  get isEmpty(): boolean {
    return this.#byKey.size === 0
  }

  add(label: string, link: OutlineLink): void {
    const key = keyOf(label)
    const first = this.#byKey.get(key) ?? link
    this.#byKey.set(key, first)
    this.#bySpelling.set(label, first)
  }

  find(label: string): OutlineLink | undefined {
    return this.isEmpty ? undefined : (this.#bySpelling.get(label) ?? this.#byKey.get(keyOf(label)))
  }
}
