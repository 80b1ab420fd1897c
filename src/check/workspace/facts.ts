import type { Entry } from './entry.js'
import { readSettings } from './read.js'

/** Makes a question about a file's text, which is read once for it however often it is asked. */
export function factOf<Fact>(learn: (text: string) => Fact): (file: Entry) => Fact {
  const known = new WeakMap<Entry, Fact>()
  return (file) => {
    if (!known.has(file)) known.set(file, learn(readSettings(file)))
    return known.get(file) as Fact
  }
}
