import { HpurlError } from '../../../base/error.js'
import { IN_SOURCE, PASSAGES } from '../../../fragments/media-type.js'
import { once } from '../../once.js'
import { type Citation, type Content, missing, type Reader, type ReaderHost } from '../../reader.js'
import { unitSearch } from '../../unit-search.js'
import { pointerTo, readData } from '../json/data-tree.js'
import { treeOf } from './tree.js'

export function read(content: Content, host: ReaderHost): Reader {
  const tree = once(() => treeOf(content))
  const data = readData(content, tree)

  /** For a quote that the source spells another way, with escapes or doubled quotes. */
  function citeStrings(quote: string): Citation[] {
    const search = unitSearch(quote, content.options, (path: () => string[]) => pointerTo(path()))
    try {
      for (const { text, path } of tree().strings()) search.add(text, path)
    } catch (error) {
      // A template is no YAML yet, but its source has been searched.
      if (!(error instanceof HpurlError && error.code === 'BAD_DOCUMENT')) throw error
    }
    return search.finish()
  }

  return {
    ...data,
    async follow(readings, fragment) {
      const isInSource = readings.some(({ kind }) => [...IN_SOURCE, ...PASSAGES, 'top'].includes(kind))
      if (isInSource && !fragment.prefix.startsWith('/')) return undefined
      return (
        (await data.follow(readings, fragment)) ?? missing(`No value has the anchor "${fragment.prefix}"`)
      )
    },
    async cite(quote) {
      const inSource = (await (await host.source()).cite?.(quote)) ?? []
      return inSource.length ? inSource : citeStrings(quote)
    },
  }
}
