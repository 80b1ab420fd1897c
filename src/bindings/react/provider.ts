import { createElement, type ReactElement, type ReactNode, useInsertionEffect } from 'react'
import type { Adapter } from '../../store/adapter.js'
import { mount } from '../../store/adapters/mount.js'
import { AdapterContext } from './context.js'

/**
 * Gives an adapter to the hooks below it and, in a browser, to all else that was given none. For tests, and for
 * a router of your own.
 *
 * @example
 * const adapter = memoryAdapter('/birds#?q=owl')
 * const app = <HashParamsProvider adapter={adapter}>…</HashParamsProvider>
 */
export function HashParamsProvider(props: {
  adapter?: Adapter | undefined
  children?: ReactNode
}): ReactElement {
  const { adapter, children } = props
  // Before the children's effects, which may `take`.
  useInsertionEffect(() => adapter && mount(adapter), [adapter])
  return createElement(AdapterContext.Provider, { value: adapter }, children)
}
