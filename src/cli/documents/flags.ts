import { ENCODING, flag, wholeNumber } from '../usage.js'

export const DOCUMENT_FLAGS = [
  flag('--type <type>', 'a media type or extension (default: by name, then by content)'),
  flag('--delimiter <character>', 'between CSV fields, or "tab" (default: detected)'),
  ENCODING,
  wholeNumber('--max-bytes <n>', 'the limit on a document (default: 32 MiB for markup, else 256 MiB)'),
  wholeNumber('--max-nodes <n>', 'the limit on what parsing holds in memory (default: 2500000)'),
  wholeNumber('--max-depth <n>', 'the limit on nested elements (default: 1000)'),
]
