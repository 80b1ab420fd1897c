type Method = (...args: never[]) => unknown

/**
 * Sends the calls of `owner[name]` through `wrapper`, and returns the way to stop. If another wrapper has come on
 * top by then, ours stays in place and only passes calls on.
 */
export function wrapMethod<Name extends string, Owner extends Record<Name, Method>>(
  owner: Owner,
  name: Name,
  wrapper: (original: Owner[Name], ...args: Parameters<Owner[Name]>) => ReturnType<Owner[Name]> | undefined,
): () => void {
  const unbound = owner[name]
  const original = unbound.bind(owner) as Owner[Name]
  let isStopped = false
  const wrapped = ((...args: Parameters<Owner[Name]>) =>
    isStopped ? original(...args) : wrapper(original, ...args)) as Owner[Name]
  owner[name] = wrapped
  return () => {
    isStopped = true
    if (owner[name] === wrapped) owner[name] = unbound
  }
}
