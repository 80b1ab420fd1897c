import type { AnyView } from '../schema/view.js'
import type { Adapter } from './adapter.js'
import { pageAdapter } from './adapters/page.js'
import { addressOf } from './address.js'

/**
 * An old link that is about to be rewritten, and what it will become. A framework may not write while it renders,
 * and by the time that it may, the children have read.
 */
const foreseen = /* @__PURE__ */ new WeakMap<Adapter, { from: string; to: string }>()

const adopted = (views: readonly AnyView[], link: string): string =>
  views.reduce((old, view) => view.adopt(old), link)

/** The link that values are read from: `link`, unless it is about to be adopted. */
export function linkToRead(adapter: Adapter, link = adapter.read()): string {
  const adoption = foreseen.get(adapter)
  return adoption?.from === link ? adoption.to : link
}

/** Lets every reader see `link` as it will be once these views have adopted it. Nothing is written. */
export function foresee(views: readonly AnyView[], adapter = pageAdapter, link = adapter.read()): void {
  foreseen.set(adapter, { from: link, to: adopted(views, linkToRead(adapter, link)) })
}

/** Rewrites an old link in place, for these views and all that were foreseen. */
export function adopt(views: readonly AnyView[], adapter = pageAdapter): void {
  const link = adopted(views, linkToRead(adapter))
  foreseen.delete(adapter)
  if (link === adapter.read()) return
  ;(adapter.writeNow ?? adapter.write).call(adapter, link, 'replace')
  addressOf(adapter).writeNow()
}
