// The text from which a component, a template or a plugin can make its ids and addresses.
import type { Entry } from '../../workspace/entry.js'
import { filesUnder } from '../../workspace/namesakes.js'
import { readSettings } from '../../workspace/read.js'

const NO_TEXT =
  /\.(png|jpe?g|gif|webp|avif|ico|svg|mp[34]|webm|mov|pdf|woff2?|[ot]tf|eot|zip|gz|jar|wasm|map|lockb?|snap|sum)$|[.-](lock|min)\./i
const DESTINATION = /\]\([^\s)]*|^ {0,3}\[[^\]\n]+\]: *\S+|\b(?:href|to)=["'][^"'\n]*/gm

export const textFilesUnder = (root: Entry): Entry[] =>
  filesUnder(root).filter(({ name }) => !NO_TEXT.test(name))

/** A file's name and text. The words of a link's own destination prove nothing. */
export const withoutDestinations = (file: Entry): string =>
  `${file.name} ${readSettings(file).replace(DESTINATION, ' ')}`
