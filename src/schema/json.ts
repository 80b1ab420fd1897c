import { toJson } from '../base/json.js'
import { sameData } from './data.js'
import {
  type Defaulted,
  fail,
  type NoOptions,
  type Param,
  type ParamOptions,
  type ParamWith,
  type Spelling,
  spelledParam,
} from './param.js'
import { isValidator, type Validator, validate } from './validator.js'

/** The two ways to call a codec for JSON values: with a validator or without. */
export interface JsonCodec {
  <Value>(
    validator: Validator<Value>,
    options: Defaulted<ParamOptions<NoInfer<Value>>, NonNullable<unknown>>,
  ): Param<Value, Value>
  <Value>(
    validator: Validator<Value>,
    options: Defaulted<ParamOptions<NoInfer<Value>>, null>,
  ): Param<Value, Value | null>
  <Value, Options extends ParamOptions<NoInfer<Value>> = NoOptions>(
    validator: Validator<Value>,
    options?: Options,
  ): ParamWith<Value, Options>
  (options?: ParamOptions<unknown>): ParamWith<unknown, NoOptions>
}

/** What `json` and `packed` take first: a validator, or the options. */
export type ValidatorOrOptions = Validator<unknown> | ParamOptions<unknown>

/** A parameter that keeps JSON values in the given spelling. */
export function jsonParam(
  { parse, serialize }: Spelling<unknown>,
  first?: ValidatorOrOptions,
  second?: ParamOptions<unknown>,
): Param<unknown> {
  if (!isValidator(first)) return spelledParam({ parse, serialize, eq: sameData }, first ?? second)
  return spelledParam({ parse: (text) => validate(first, parse(text)), serialize, eq: sameData }, second)
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    fail('expected JSON')
  }
}

/**
 * Any JSON value, checked and typed by a Standard Schema validator. Without one, its type is `unknown`.
 *
 * @example
 * import { z } from 'zod'
 * json(z.object({ x: z.number(), y: z.number() }), { default: { x: 0, y: 0 } })
 */
export const json = ((first?: ValidatorOrOptions, second?: ParamOptions<unknown>) =>
  jsonParam({ parse, serialize: toJson }, first, second)) as JsonCodec
