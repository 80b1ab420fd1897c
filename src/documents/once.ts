/** Builds a value when it is first needed. A failure is kept too, so a broken document is not parsed twice. */
export function once<Value>(build: () => Value): () => Value {
  let result: { value: Value } | { error: unknown } | undefined
  return () => {
    try {
      result ??= { value: build() }
    } catch (error) {
      result = { error }
    }
    if ('error' in result) throw result.error
    return result.value
  }
}
