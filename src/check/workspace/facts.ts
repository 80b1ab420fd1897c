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

/** Several questions are usually asked of one file in a row. */
let recent: { file: WeakRef<Entry>; text: string } | undefined

function textOf(file: Entry): string {
  if (recent?.file.deref() !== file) recent = { file: new WeakRef(file), text: readSettings(file) }
  return recent.text
}

/** Makes a question about a file's text, which is read once for it however often it is asked. */
export const factOf = <Fact>(learn: (text: string) => Fact): ((file: Entry) => Fact) =>
  onceForEach((file: Entry) => learn(textOf(file)))
