const QUIET_START = 1000
const INTERVAL = 200

export interface Progress {
  add(links: number): void
  clear(): void
}

/** A running count on standard error, if that is a terminal and the work takes over a second. */
export function startProgress(): Progress {
  const started = performance.now()
  let due = started + QUIET_START
  let total = 0
  let shown = false
  return {
    add(links) {
      total += links
      const now = performance.now()
      if (!process.stderr.isTTY || now < due) return
      const rate = Math.round((total * 1000) / (now - started))
      process.stderr.write(
        `\r\x1b[K${total.toLocaleString('en')} links, ${rate.toLocaleString('en')} a second`,
      )
      due = now + INTERVAL
      shown = true
    },
    clear() {
      if (shown) process.stderr.write('\r\x1b[K')
      shown = false
    },
  }
}
