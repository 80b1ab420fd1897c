import type { Reading } from '../fragments/registry.js'
import { isPassageReading } from '../locate/passages.js'

/** Whether a fragment selects something in a page without naming an id, so that only the parsed page can answer. */
export const selectsInPage = (reading: Reading): boolean =>
  isPassageReading(reading) || ['xpath', 'xpointer', 'slide'].includes(reading.kind)

/** A lone word such as `#all` may be a mail app's route, but in a file it is far more likely a lost id. */
export const isForScripts = (reading: Reading): boolean =>
  reading.kind === 'route'
    ? reading.lead !== '' || reading.segments.length > 1
    : ['hashbang', 'oauth', 'map', 'pairs'].includes(reading.kind)
