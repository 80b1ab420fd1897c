import type { Content, Reader, ReaderHost } from '../../reader.js'
import { read as readMarkdown } from './markdown.js'
import type { WalkOptions } from './walk.js'

export function read(content: Content, host: ReaderHost): Reader {
  const options: WalkOptions = { ...content.options, isMdx: true }
  return readMarkdown({ ...content, options }, host)
}
