// All that hpurl uses of Solid Router outside its public interface. Every navigation asks the app's blockers and
// forgets its actions' results, and no option turns that off. tests/integration/routers/solid.test.js fails when
// either changes.
import { RouterContext } from '@solidjs/router'
import { useContext } from 'solid-js'
import { wrapMethod } from '../../store/adapters/wrap-method.js'
import { stopAll } from '../../store/listeners.js'

interface Internals {
  beforeLeave: { confirm(to: unknown, options: unknown): boolean }
  submissions: { 1(change: (submissions: unknown[]) => unknown[]): unknown }
}

/** While `isOurs`, a navigation opens no prompt and erases no action's result. Returns the way to stop. */
export function useQuietNavigations(isOurs: () => boolean): () => void {
  const { beforeLeave, submissions } = useContext(RouterContext) as unknown as Internals
  return stopAll(
    wrapMethod(beforeLeave, 'confirm', (confirm, to, options) => isOurs() || confirm(to, options)),
    wrapMethod(submissions as { '1': Internals['submissions'][1] }, '1', (setSubmissions, change) =>
      setSubmissions((before) => {
        const after = change(before)
        return isOurs() && after.length < before.length ? before : after
      }),
    ),
  )
}
