/** Where a text is written: the path of its file from the project's folder, and the offset of its first character. */
export interface Origin {
  file: string
  offset: number
}

/** A call that was not run: its result is unknown, but what is called and with what can be read. */
export interface Call {
  /** The module that the function comes from, or empty. */
  module: string
  name: string
  args: Setting[]
}

type Scalar = string | number | boolean | null

interface Parts {
  scalar?: Scalar
  items?: Setting[]
  fields?: Map<string, Setting>
  /** Whether it may be, or may hold, more than what is read here. */
  isOpen?: boolean
  origin?: Origin | undefined
  call?: Call
  /** For a value that was not evaluated: a YAML tag, or the name of an import. */
  label?: string
}

/**
 * A value of a configuration or of front matter. It is absent, known, or unknown because only running a program
 * would tell. Whatever is asked of an unknown value is unknown too.
 */
export class Setting {
  static readonly absent = new Setting({})
  static readonly unknown = new Setting({ isOpen: true })

  constructor(readonly parts: Parts) {}

  /** From the result of a parser that gives plain data. */
  static of(data: unknown): Setting {
    if (data === undefined) return Setting.absent
    if (Array.isArray(data)) return new Setting({ items: data.map(Setting.of) })
    if (data instanceof Date) return new Setting({ scalar: data.toISOString() })
    if (typeof data !== 'object' || data === null) return new Setting({ scalar: data as Scalar })
    return new Setting({
      fields: new Map(Object.entries(data).map(([key, value]) => [key, Setting.of(value)])),
    })
  }

  get isUnknown(): boolean {
    const { isOpen = false, items, fields } = this.parts
    return isOpen && !items && !fields
  }

  /** Whether it is unknown, or a list or table of which a part is missing. */
  get isOpen(): boolean {
    return this.parts.isOpen === true
  }

  /** Whether it is written at all. An unknown value may be. */
  get isSet(): boolean {
    const { scalar, items, fields } = this.parts
    return this.isOpen || (scalar ?? items ?? fields) !== undefined
  }

  get isTable(): boolean {
    return this.parts.fields !== undefined
  }

  /** A string, or a number as it would be printed. */
  get text(): string | undefined {
    const { scalar } = this.parts
    return typeof scalar === 'string' || typeof scalar === 'number' ? String(scalar) : undefined
  }

  get flag(): boolean | undefined {
    const { scalar } = this.parts
    return typeof scalar === 'boolean' ? scalar : undefined
  }

  get items(): Setting[] {
    return this.parts.items ?? []
  }

  /** The texts of a list, or the one text that stands for a list. */
  get texts(): string[] {
    return (this.parts.items ?? [this]).flatMap(({ text }) => text ?? [])
  }

  get entries(): [string, Setting][] {
    return [...(this.parts.fields ?? [])]
  }

  get call(): Call | undefined {
    return this.parts.call
  }

  /** The value at a path of keys. */
  get(...keys: string[]): Setting {
    const [key, ...rest] = keys
    if (key === undefined) return this
    const value = this.parts.fields?.get(key) ?? (this.isOpen ? Setting.unknown : Setting.absent)
    return value.get(...rest)
  }

  /** The values that it may have: those of a condition's branches, or else itself. */
  get choices(): Setting[] {
    return this.call?.name === '?' ? this.call.args.flatMap(({ choices }) => choices) : [this]
  }

  or(other: Setting): Setting {
    return this.isSet ? this : other
  }

  /** With the fields of another table laid over its own, at every depth. */
  mergedWith(other: Setting): Setting {
    if (!this.isTable || !other.isTable) return other.or(this)
    const fields = new Map(this.parts.fields)
    for (const [key, value] of other.entries) fields.set(key, fields.get(key)?.mergedWith(value) ?? value)
    return new Setting({ fields, isOpen: this.isOpen || other.isOpen })
  }

  /** With the keys of all its tables in lower case. */
  inLowerCase(): Setting {
    const { items, fields } = this.parts
    if (items) return new Setting({ ...this.parts, items: items.map((item) => item.inLowerCase()) })
    if (!fields) return this
    const lowered = this.entries.map(([key, value]) => [key.toLowerCase(), value.inLowerCase()] as const)
    return new Setting({ ...this.parts, fields: new Map(lowered) })
  }

  /** It and all that it holds, each once, with the key that it stands under. */
  *walk(key = '', seen = new Set<Setting>()): Generator<[string, Setting]> {
    if (seen.has(this)) return
    seen.add(this)
    yield [key, this]
    for (const item of [...this.items, ...(this.call?.args ?? [])]) yield* item.walk(key, seen)
    for (const [name, value] of this.entries) yield* value.walk(name, seen)
  }
}
