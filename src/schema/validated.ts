import { isObject } from '../base/object.js'
import { invalidOption } from '../base/options.js'
import { sameData } from './data.js'
import { attempt, type Param, spelledParam } from './param.js'
import { checkOptionsInDevelopment } from './stray-options.js'
import { isValidator, type Validator, validate } from './validator.js'

/** What a view takes for a parameter: a codec, or a Standard Schema validator. */
export type Definition = Param<unknown> | Validator<unknown>

type InputOf<Of> = Of extends { '~standard': { types?: { input: infer Input } | undefined } }
  ? Input
  : unknown

/** Zod's and valibot's marks of a default, for validators whose input type does not show it. */
type WithDefault = { _zod: { def: { type: 'default' | 'prefault' | 'catch' } } } | { fallback: unknown }

/** `undefined`, unless the validator makes something of a missing value. */
type Missing<Of> = Of extends WithDefault
  ? never
  : unknown extends InputOf<Of>
    ? undefined
    : undefined extends InputOf<Of>
      ? never
      : undefined

export type ValidatedValue<Of> = Of extends Validator<infer Value> ? Value | Missing<Of> : never

function serialize(value: unknown): string {
  if (value instanceof Date) return value.toJSON()
  return isObject(value) ? JSON.stringify(value) : String(value)
}

/** A validator does not say what it takes, so it is offered the text, the text as JSON, and a repeated key's texts. */
function readWith(validator: Validator<unknown>, texts: readonly string[]): unknown {
  const text = texts[0] as string
  const [asJson] = attempt((): unknown[] => [JSON.parse(text)]) ?? [text]
  const values = [text, asJson, texts]
    .map((input) => attempt(() => validate(validator, input)))
    .filter((value) => value !== undefined)
  // One that coerces or has a fallback accepts anything, so the value that is spelled as the text comes first.
  const spelledAlike = values.filter((value) => serialize(value) === text)
  const [value = validate(validator, asJson)] = [...spelledAlike, ...values]
  return value
}

function validatedParam(validator: Validator<unknown>): Param<unknown> {
  const read = (texts: readonly string[]): unknown => readWith(validator, texts)
  const options = { default: attempt(() => validate(validator, undefined)) }
  return { ...spelledParam({ parse: (text) => read([text]), serialize, eq: sameData }, options), read }
}

export function paramOf(definition: Definition): Param<unknown> {
  if (isValidator(definition)) return validatedParam(definition)
  if (typeof definition?.read !== 'function') invalidOption('Expected a codec or a validator')
  checkOptionsInDevelopment(definition)
  return definition
}
