import { HpurlError } from '../../../base/error.js'
import { split } from '../../../core/link.js'
import type { Adapter, HistoryMode } from '../../adapter.js'
import type { Address } from '../../address.js'
import { isRoute, routeOf, withinPage } from '../../links.js'
import { createListeners, stopAll } from '../../listeners.js'
import type { Untold } from '../page.js'
import { type Announce, type Cause, fragmentOf, type RouterDriver } from '../router.js'
import { type Departure, isSamePlace, linkOnArrival } from './arrival.js'
import { createBudget } from './budget.js'
import { createLeftEdits, type LeftEdits } from './left-edits.js'
import { type Clock, type HistoryCall, isRateLimit, type TabHistory } from './surroundings.js'

/** Below the 100 calls in 10 seconds that Safari allows. The budget slows a write that makes several. */
const INTERVAL = 120

/** How the router's copy of the address stands to the address. */
export type BridgeState =
  /** They are the same. */
  | { name: 'in-step' }
  /** The router is taking a write to the address. */
  | ({ name: 'writing' } & Untold)
  /** The address has a link that the router will be told when that does no harm. */
  | ({ name: 'ahead' } & Untold)
  /** The router is being told. */
  | ({ name: 'telling' } & Untold)
  /** A blocker refused to hear of it. The next write tries again. */
  | ({ name: 'refused' } & Untold)

/** Stands between the stores and a router, so that a set is no navigation, and a navigation is no reset. */
export interface Bridge extends Adapter {
  state(): BridgeState
  /** Begins to follow the app's navigations, and returns the way to stop. `untold` is what was written before. */
  start(stores: Address, untold?: Untold): () => void
}

const IN_STEP: BridgeState = { name: 'in-step' }

function isBareAnchor(link: string): boolean {
  const { prefix, query } = split(link)
  return Boolean(prefix) && !isRoute(prefix) && query === null
}

/** A router in hash mode spells its root "/" once it writes, and that is no move. */
function withRoot(link: string): string {
  const { base, prefix, query } = split(link)
  return `${base}#${prefix || '/'}${query === null ? '' : `?${query}`}`
}

export function createBridge(clock: Clock, history: TabHistory, router: RouterDriver): Bridge {
  const budget = createBudget(clock, history.limit)
  const listeners = createListeners()
  let state = IN_STEP
  let departure: Departure | undefined
  /** The stores' queue of writes, once the bridge is started. */
  let queue: Address | undefined
  let leftEdits: LeftEdits | undefined
  /** Who is further up the stack: our call of the router, or the app's call of `history`. */
  let caller: 'bridge' | 'app' | undefined
  /** The links that the router is on its way to for us. A later write may have overtaken them. */
  const underWay = new Set<string>()
  let cancelTelling: (() => void) | undefined

  const spelled = (link: string): string => (router.isHashMode ? withRoot(link) : link)
  const address = (): string => spelled(history.address())
  const routersLink = (): string => (state.name === 'in-step' ? address() : state.routersLink)
  const writeWaiting = (): unknown =>
    caller !== 'bridge' && queue?.pending().size && queue.writeNow(undefined, true)
  const holds = (link: string): boolean => router.holds?.(link, routersLink()) ?? router.isBusy?.() ?? false

  /** A router that is starting may put its own link back for a moment. */
  const read = (): string =>
    (state.name === 'ahead' || state.name === 'telling') && state.routersLink === address()
      ? state.link
      : spelled(history.read())

  function as<Result>(who: typeof caller, work: () => Result): Result {
    const outer = caller
    caller = who
    try {
      return work()
    } finally {
      caller = outer
    }
  }

  /** Gives `false` if a blocker refused. */
  async function navigate(link: string, mode: HistoryMode): Promise<boolean> {
    // Until it is started the bridge sees no calls, and no router makes more than two.
    if (!queue) budget.spend(2)
    // Some routers scroll to a bare anchor whatever they are told, once they have rendered.
    const scrollBack = isBareAnchor(link) && history.rememberScroll()
    const rendered = scrollBack && router.rendered?.()
    underWay.add(link)
    try {
      if (!(await as('bridge', () => router.navigate(link, mode)))) return false
    } catch (error) {
      if (!isRateLimit(error)) throw error
    } finally {
      underWay.delete(link)
    }
    if (scrollBack) Promise.resolve(rendered).then(() => clock.after(0, scrollBack))
    return true
  }

  /** Tells the router of the link that the address already has, if that does no harm. */
  async function tell(): Promise<void> {
    cancelTelling?.()
    if (state.name !== 'ahead') return
    if (![state.link, state.routersLink].includes(address())) state = IN_STEP
    if (state.name !== 'ahead' || holds(state.link)) return
    if (budget.wait() > 0) {
      cancelTelling = clock.after(budget.wait(), tell)
      return
    }
    const telling = { ...state, name: 'telling' } as const
    state = telling
    const isTold = await navigate(telling.link, 'replace').catch(() => false)
    if (state === telling) state = isTold ? IN_STEP : { ...telling, name: 'refused' }
  }

  function writeUnseen(link: string, mode: HistoryMode): void {
    budget.spend()
    try {
      history.writeUnseen(link, mode)
    } catch (error) {
      if (!isRateLimit(error)) throw error
    }
  }

  /** Writes to the address and leaves the router alone. Gives `false` at the browser's limit. */
  function writeAround(link: string, mode: HistoryMode): boolean {
    const untold = { link, routersLink: routersLink() }
    writeUnseen(link, router.allowsNativePush ? mode : 'replace')
    if (address() !== link) return false
    state = link === untold.routersLink && !underWay.size ? IN_STEP : { name: 'ahead', ...untold }
    if (caller !== 'app') queueMicrotask(tell)
    return true
  }

  async function writeThrough(link: string, mode: HistoryMode): Promise<boolean> {
    const before = state
    const from = address()
    const writing = { name: 'writing', link, routersLink: routersLink() } as const
    state = writing
    let isFollowed = false
    try {
      if (router.catchUp) await router.catchUp()
      isFollowed = state === writing && !holds(link) && (await navigate(link, mode))
    } catch (error) {
      if (state === writing) state = before
      throw error
    }
    // The app's navigation came between, and took the link along, or the user has moved.
    if (state !== writing) return true
    if (isFollowed && (address() !== from || isSamePlace(link, from))) {
      state = IN_STEP
      return true
    }
    state = before
    if (isFollowed || queue) return writeAround(link, mode)
    throw new HpurlError('WRITE_REFUSED', 'A guard or blocker of the router refused the navigation')
  }

  function writeAtOnce(link: string, mode: HistoryMode): boolean {
    as('bridge', () => router.navigate(link, mode))
    state = IN_STEP
    // A router in hash mode leaves the real search alone, and adoption changes it.
    if (router.isHashMode && split(address()).base !== split(link).base) writeUnseen(link, 'replace')
    return address() === link
  }

  const departingNow = (cause: Cause): Departure => ({
    cause,
    from: state.name === 'writing' ? state.link : address(),
    routersLink: routersLink(),
  })

  function noteDeparture(): void {
    if (router.isBusy?.()) departure ??= departingNow('unknown')
  }

  function write(link: string, mode: HistoryMode): boolean | Promise<boolean> {
    if (budget.isSpent()) return false
    leftEdits?.forget()
    noteDeparture()
    if (router.isImmediate) return writeAtOnce(link, mode)
    return holds(link) ? writeAround(link, mode) : writeThrough(link, mode)
  }

  function writeNow(link: string, mode: HistoryMode): boolean | Promise<boolean> {
    leftEdits?.forget()
    noteDeparture()
    // The router has numbered its new entry already, so none may come between. The promise holds the listeners
    // back, since React may be in the middle of a commit.
    if (caller === 'app') return Promise.resolve(writeAround(spelled(link), 'replace'))
    if (router.isImmediate) return writeAtOnce(spelled(link), mode)
    const needsRouter = mode === 'push' && !router.allowsNativePush && !underWay.size && !holds(link)
    return needsRouter ? writeThrough(link, mode) : writeAround(spelled(link), mode)
  }

  const announce: Announce = (cause, to) => {
    if (caller === 'bridge') return
    // A form's redirect is a part of it, and began when the form did.
    const isOfForm = cause === 'form' || ((cause === 'unknown' || cause === 'call') && !history.isInClick())
    if (departure?.cause === 'form' && isOfForm) return
    // In hash mode a link to other state looks like a change of the search, once it reaches the router.
    if (router.isHashMode && cause === 'search' && departure?.to && history.isInClick()) return
    const before = { routersLink: routersLink(), stale: address() }
    // A write that is still waiting would be lost to the navigation, or would cancel it.
    writeWaiting()
    departure = { ...departingNow(cause), ...before, to: to && spelled(to) }
  }

  /** The navigation that this call ends. */
  function departureTo(link: string, { hasNewState }: HistoryCall): Departure {
    const fits = departure && (departure.to ?? link) === link
    const isOver = departure?.cause === 'form' && history.isInClick()
    if (departure && fits && !isOver) return departure
    const cause = hasNewState && !departure ? router.unannounced : undefined
    return departingNow(cause ?? 'unknown')
  }

  /** Whether the router only writes again what it believes the address to be, as after loading fresh data. */
  function isEcho(link: string, { mode, hasNewState }: HistoryCall): boolean {
    if (mode === 'push' && (!router.echoesByPush || link === address())) return false
    if (link === address() && departure?.to !== link) return true
    const isMeant = departure?.cause === 'link' && (departure.to ?? link) === link
    return hasNewState && !isMeant && isSamePlace(link, routersLink())
  }

  function arrive(link: string, call: HistoryCall): void {
    as('app', writeWaiting)
    leftEdits?.forget()
    const isSamePage = routeOf(link) === routeOf(address())
    const kept = isSamePage ? linkOnArrival(link, departureTo(link, call), address()) : link
    departure = undefined
    underWay.clear()
    state = kept === link ? IN_STEP : { name: 'ahead', link: kept, routersLink: link }
    call.make(kept === link ? call.link : kept)
  }

  function onCall(call: HistoryCall): void {
    const link = spelled(call.link)
    const isOurs = caller === 'bridge' || [...underWay].some((ours) => isSamePlace(link, ours))
    const isOvertaken =
      isOurs && caller !== 'bridge' && state.name !== 'in-step' && !isSamePlace(link, state.link)
    budget.spend()
    if (isOurs || isEcho(link, call)) {
      if (isOvertaken && state.name !== 'in-step') state.routersLink = link
      try {
        if ((isOurs && !isOvertaken) || link === address()) call.make(call.link)
        else call.make(history.address(), isOurs ? call.mode : 'replace')
      } catch (error) {
        // The app has asked for no change, so the browser's refusal is none of its business.
        if (!isRateLimit(error)) throw error
      }
    } else arrive(link, call)
    if (!isOurs) queueMicrotask(listeners.notify)
  }

  function onTraversal(): void {
    // Edits belong to the entry that they were made in.
    leftEdits?.traverse()
    state = IN_STEP
    underWay.clear()
    if (router.repeatsOnTraversal) departure = departingNow('repeat')
    else if (departure?.cause !== 'repeat') departure = undefined
    listeners.notify()
  }

  function followRouter(): () => void {
    let wasBusy = false
    return router.subscribe(() => {
      const isBusy = router.isBusy?.() ?? false
      if (wasBusy && !isBusy) departure = undefined
      wasBusy = isBusy
      const own = state.name === 'in-step' && !isBusy && router.link?.()
      if (own && routeOf(own) === routeOf(address()) && !isSamePlace(own, address()))
        state = { name: 'ahead', link: address(), routersLink: own }
      tell()
    })
  }

  function start(stores: Address, untold?: Untold): () => void {
    queue = stores
    leftEdits = createLeftEdits(stores, history.entry)
    const stop = stopAll(
      stores.subscribe(() => state.name === 'writing' || leftEdits?.note()),
      history.watch({
        onCall,
        onTraversal,
        onLinkClick(link) {
          // First, since a link that names the state before a waiting set means it.
          writeWaiting()
          announce('link', link)
        },
        onSubmit: () => announce('form'),
      }),
      router.watch?.(announce, writeWaiting) ?? (() => {}),
      followRouter(),
    )
    if (untold && [untold.link, untold.routersLink].map(spelled).includes(address())) {
      state = { name: 'ahead', link: address(), routersLink: spelled(untold.routersLink) }
      writeAround(spelled(untold.link), 'replace')
    }
    return () => {
      stop()
      cancelTelling?.()
      state = IN_STEP
    }
  }

  function subscribe(listener: () => void): () => void {
    // The page that is being left has no use for the next page's state.
    let shownRoute = routeOf(read())
    const onChange = (): unknown => routeOf(read()) === shownRoute && listener()
    const stopRouter = router.subscribe(() => {
      if (!router.isBusy?.()) shownRoute = routeOf(read())
      onChange()
    })
    return stopAll(history.subscribe(onChange), listeners.subscribe(onChange), stopRouter)
  }

  return {
    state: () => state,
    start,
    read,
    write,
    writeNow,
    subscribe,
    entry: history.entry,
    get interval() {
      return Math.max(INTERVAL, budget.wait())
    },
    routerLink: router.routerLink ?? (router.isHashMode ? fragmentOf : withinPage),
    linkToRender: router.linkToRender,
  }
}
