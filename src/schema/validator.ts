import { fail } from './param.js'

type Outcome<Value> =
  | { readonly value: Value; readonly issues?: undefined }
  | {
      readonly issues: readonly { readonly message: string; readonly path?: readonly unknown[] | undefined }[]
    }

/**
 * Any Standard Schema validator, such as zod's or valibot's. It must be synchronous.
 *
 * @example
 * import { z } from 'zod'
 * const names: Validator<string[]> = z.array(z.string())
 */
export interface Validator<Value> {
  readonly '~standard': {
    readonly validate: (value: unknown) => Outcome<Value> | Promise<Outcome<Value>>
  }
}

export const isValidator = (value: unknown): value is Validator<unknown> => '~standard' in Object(value)

export function validate<Value>(validator: Validator<Value>, value: unknown): Value {
  const outcome = validator['~standard'].validate(value)
  if (outcome instanceof Promise) {
    outcome.catch(() => {})
    fail('the validator is asynchronous')
  }
  if (!outcome.issues) return outcome.value
  const reasons = outcome.issues.slice(0, 5).map(({ message, path = [] }) => {
    const where = path.map((step) => String(Object(step).key ?? step)).join('.')
    return where ? `${where}: ${message}` : message
  })
  fail(reasons.join('; '))
}
