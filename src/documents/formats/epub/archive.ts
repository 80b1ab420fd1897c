import { strFromU8, strToU8, type UnzipFileInfo, unzipSync } from 'fflate'
import { HpurlError } from '../../../base/error.js'
import { badDocument, checkSize, maxBytesOf } from '../../limits.js'
import type { Content } from '../../reader.js'

const CONTAINER = 'META-INF/container.xml'

const isMarkup = ({ name }: UnzipFileInfo): boolean =>
  !/\.(jpe?g|png|gif|webp|avif|[ot]tf|woff2?|mp[34]|m4a|ogg|opus|webm|css|js)$/i.test(name)

/** The sizes are checked before anything is inflated. */
function unzipWithinLimit({ bytes, options }: Content): Record<string, Uint8Array> {
  let total = 0
  const measure = (file: UnzipFileInfo): false => {
    if (!isMarkup(file)) return false
    // Inflating takes time by the real size, which may be 1,000 times the packed one whatever the header says.
    if (file.size > file.originalSize + file.originalSize / 16 + 1024)
      badDocument('The EPUB misstates the size of a file')
    total += file.originalSize
    checkSize("The EPUB's unzipped text", total, maxBytesOf(options))
    return false
  }
  try {
    unzipSync(bytes(), { filter: measure })
    return unzipSync(bytes(), { filter: isMarkup })
  } catch (error) {
    if (error instanceof HpurlError) throw error
    badDocument('The EPUB is not a zip archive, or it is damaged or under a password')
  }
}

/** A name as the book's author meant it. Zip tools write UTF-8 without saying so, split accents, and use `\`. */
function intendedName(name: string): string {
  const asUtf8 = /[^\0-\xff]/.test(name) ? name : strFromU8(strToU8(name, true))
  return (asUtf8.includes('\ufffd') ? name : asUtf8).normalize().replaceAll('\\', '/')
}

/** Unzips the markup, and gives the way to find a file by its path. Pictures, fonts and sound stay packed. */
export function unzipMarkup(document: Content): (path: string) => Uint8Array | undefined {
  const exact = new Map(Object.entries(unzipWithinLimit(document)))
  const intended = new Map([...exact].map(([name, bytes]) => [intendedName(name), bytes]))
  // Zipping a book's folder, and not its contents, puts every file one level down.
  const nested = [...intended.keys()].find((name) => name.endsWith(`/${CONTAINER}`))
  const folder = intended.has(CONTAINER) ? '' : (nested?.slice(0, -CONTAINER.length) ?? '')
  return (path) => exact.get(folder + path) ?? intended.get(folder + path.normalize())
}
