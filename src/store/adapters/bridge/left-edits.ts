// A blocker refuses Back by going forward again. The user never left, and so must keep what they had typed.
import type { Address } from '../../address.js'
import type { Edits } from '../../edits.js'

interface Waiting {
  edits: Edits
  entry: unknown
}

export interface LeftEdits {
  /** Looks at what is waiting in the queue. */
  note(): void
  /** Drops what was waiting, and queues again what was dropped on leaving the entry that the browser is now in. */
  traverse(): void
  /** A write or a navigation takes what was waiting, and makes what was dropped stale. */
  forget(): void
}

export function createLeftEdits(queue: Address, currentEntry: () => unknown): LeftEdits {
  let waiting: Waiting | undefined
  let left: Waiting | undefined
  return {
    note() {
      const edits = queue.pending()
      if (edits.size) waiting = { edits, entry: currentEntry() }
      // In another entry the queue is empty because the browser has moved, and `traverse` is yet to hear of it.
      else if (waiting?.entry === currentEntry()) waiting = undefined
    },
    traverse() {
      left = waiting ?? left
      waiting = undefined
      queue.drop()
      // The sets have had their answer, so nobody waits for this write.
      if (left && left.entry === currentEntry()) queue.queue([...left.edits]).catch(() => {})
    },
    forget() {
      waiting = left = undefined
    },
  }
}
