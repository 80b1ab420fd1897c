import { createElement, type ReactElement, type ReactNode, useInsertionEffect } from 'react'
import type { AnyView } from '../../schema/view.js'
import type { Adapter } from '../../store/adapter.js'
import { mount } from '../../store/adapters/mount.js'
import { useAdoption } from './adoption.js'
import { AdapterContext } from './context.js'

/**
 * Gives an adapter to the hooks below it and, in a browser, to all else that was given none. For tests, for a
 * router of your own, and to adopt old links in an app that has no router.
 *
 * @example
 * const adapter = memoryAdapter('/birds#?q=owl')
 * const app = <HashParamsProvider adapter={adapter}>…</HashParamsProvider>
 */
export function HashParamsProvider(props: {
  adapter?: Adapter | undefined
  /** Views whose keys move from an old `?q=owl` to the fragment, before any child reads. */
  adopt?: readonly AnyView[] | undefined
  children?: ReactNode
}): ReactElement {
  const { adapter, adopt, children } = props
  // Before the children's effects, which may `take`.
  useInsertionEffect(() => adapter && mount(adapter), [adapter])
  useAdoption(adopt, adapter)
  return createElement(AdapterContext.Provider, { value: adapter }, children)
}
