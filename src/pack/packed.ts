import { toJson } from '../base/json.js'
import { type JsonCodec, jsonParam, type ValidatorOrOptions } from '../schema/json.js'
import type { ParamOptions } from '../schema/param.js'
import { isValidator, validate } from '../schema/validator.js'
import { pack, unpack } from './pack.js'

/**
 * The schema codec for a packed value, with an optional Standard Schema validator. A store compresses it once
 * a write to the address, however often it changes.
 *
 * @example
 * import { z } from 'zod'
 * defineParams({ doc: packed(z.object({ code: z.string() }), { default: { code: '' } }) })
 */
export const packed = ((first?: ValidatorOrOptions, second?: ParamOptions<unknown>) => ({
  ...jsonParam({ parse: (text) => unpack(text), serialize: (value) => pack(value) }, first, second),
  precheck(value: unknown): boolean {
    toJson(value)
    if (isValidator(first)) validate(first, value)
    return true
  },
})) as JsonCodec
