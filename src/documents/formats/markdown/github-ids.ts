import { slug } from 'github-slugger'

const BEYOND_ASCII = /[^\0-\x7f]/
const DROPPED_ASCII = /[^\w -]+/g

/** The library's pattern spans all of Unicode. For ASCII, a short one gives the same in a third of the time. */
const slugOf = (text: string): string =>
  BEYOND_ASCII.test(text) ? slug(text) : text.replace(DROPPED_ASCII, '').toLowerCase().replaceAll(' ', '-')

/** Gives each heading of one page, in order, the id that GitHub does. */
export function githubSlugger(): (text: string) => string {
  const repeats = new Map<string, number>()
  return (text) => {
    const first = slugOf(text)
    let id = first
    for (let count = repeats.get(first) ?? 0; repeats.has(id); id = `${first}-${count}`)
      repeats.set(first, ++count)
    repeats.set(id, 0)
    return id
  }
}
