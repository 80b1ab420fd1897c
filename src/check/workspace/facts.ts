import type { Entry } from './entry.js'
import { readSettings } from './read.js'

/** Makes a question that is worked out once for each thing that it is asked of. */
export function onceForEach<Thing extends object, Fact>(
  learn: (thing: Thing) => Fact,
): (thing: Thing) => Fact {
  const known = new WeakMap<Thing, Fact>()
  return (thing) => {
    if (!known.has(thing)) known.set(thing, learn(thing))
    return known.get(thing) as Fact
  }
}

/** Makes a question about a file's text, which is read once for it however often it is asked. */
export const factOf = <Fact>(learn: (text: string) => Fact): ((file: Entry) => Fact) =>
  onceForEach((file: Entry) => learn(readSettings(file)))
