/** Runs in the page before all its scripts. It records what a test asks about, and knows when the page is at rest. */
export function record() {
  document.currentScript.remove()
  window.logged = []
  window.historyCalls = []

  // In the tab's storage, so that a reload hides none.
  const complain = (message) => {
    sessionStorage.complaints = JSON.stringify([...JSON.parse(sessionStorage.complaints ?? '[]'), message])
  }
  const wrap = (owner, name, wrapper) => {
    const original = owner[name]
    owner[name] = function (...args) {
      return wrapper((...passed) => original.apply(this ?? owner, passed), ...args)
    }
  }
  const keepers = { info: (line) => logged.push(line), warn: complain, error: complain }
  for (const [level, keep] of Object.entries(keepers)) {
    wrap(console, level, (log, ...args) => {
      keep(args.map(String).join(' '))
      log(...args)
    })
  }
  addEventListener('error', ({ message }) => complain(message))
  addEventListener('unhandledrejection', ({ reason }) => complain(String(reason)))

  for (const name of ['pushState', 'replaceState']) {
    const original = History.prototype[name]
    History.prototype[name] = (...args) => {
      historyCalls.push({ name, link: String(args[2]), at: performance.now() })
      original.apply(history, args)
    }
  }

  /** Timers of up to a second, requests and traversals that have begun and not ended. */
  const pending = new Set()
  let begun = 0
  const begin = (work) => {
    begun++
    pending.add(work)
    return work
  }
  wrap(window, 'setTimeout', (setTimer, work, delay, ...args) => {
    if (delay > 1000) return setTimer(work, delay, ...args)
    const timer = setTimer(() => {
      pending.delete(timer)
      work(...args)
    }, delay)
    return begin(timer)
  })
  wrap(window, 'clearTimeout', (clear, timer) => {
    pending.delete(timer)
    clear(timer)
  })
  const nativeFetch = window.fetch
  window.fetch = async (...args) => {
    await window.network
    const request = begin({})
    const answer = await nativeFetch(...args).catch((error) => {
      pending.delete(request)
      throw error
    })
    const end = () => pending.delete(request)
    answer.clone().arrayBuffer().then(end, end)
    return answer
  }
  for (const name of ['go', 'back', 'forward']) {
    wrap(History.prototype, name, (move, ...args) => {
      begin('traversal')
      move(...args)
    })
  }
  addEventListener('popstate', () => pending.delete('traversal'))

  /** Resolves when two frames have passed with nothing pending. A request that a test holds back does not count. */
  window.atRest = async () => {
    for (let frames = 0; frames < 2; ) {
      const before = begun
      await new Promise(requestAnimationFrame)
      frames = pending.size || begun !== before ? 0 : frames + 1
    }
  }
}
