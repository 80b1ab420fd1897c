import type { Field } from './field.js'
import { attempt } from './param.js'

export const isBoolean = ({ param }: Field): boolean => attempt(() => param.read(['true'])) === true

export const isList = ({ param }: Field): boolean =>
  Boolean(param.item) || Array.isArray(attempt(() => param.read(['[]'])))

export const hasSeparator = ({ param }: Field): boolean =>
  (param as { separator?: string }).separator !== undefined

/** The value in a form's controls, which hold a list whole or one text for each item. `undefined` if it is bad. */
export function fromControls(field: Field, texts: readonly string[], isWhole = false): unknown {
  const { param } = field
  const read = (): unknown => {
    if (texts.length === 0) return isList(field) ? [] : undefined
    return param.item && !isWhole ? texts.map((text) => param.item?.read([text])) : param.read(texts)
  }
  return attempt(() => {
    const value = read()
    field.encode(value)
    return value
  })
}

/** What a form's controls show for a value: a list whole, or one text for each item. */
export function toControls(field: Field, value: unknown, isWhole = false): string[] {
  if (value == null) return []
  const { param } = field
  if (isWhole || !Array.isArray(value) || !isList(field)) return attempt(() => param.write(value)) ?? []
  return value.flatMap((item) => attempt(() => param.item?.write(item)) ?? String(item))
}
