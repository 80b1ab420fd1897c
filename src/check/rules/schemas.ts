// A `$ref` does not always start at the top of its file, and is not always a reference.
import { parseAllDocuments } from 'yaml'
import { percentDecode } from '../../core/decode.js'
import type { PageLink, Verdict } from '../graph/link.js'
import type { Entry } from '../workspace/entry.js'
import { factOf } from '../workspace/facts.js'
import { isFoundFromAbove, lookUp } from '../workspace/lookup.js'
import { filesNamed } from '../workspace/namesakes.js'
import { extensionOf, withoutExtension } from '../workspace/paths.js'
import { readSettings } from '../workspace/read.js'

type Members = Record<string, unknown>

/** Their values are data, in which `$ref` is a key like any other. */
const LITERAL = /^(x-)?(example|const|enum)$/
/** Their keys are names that the author chose. */
const NAMES = /^(properties|patternProperties|definitions|\$defs|schemas|parameters|responses)$/
const KEY_OR_ID = /\bid["']?: *["']?([\w.-]+)|(?<![\w.-])([\w.-]+)["']?:/g
const SECTION = /^(components|definitions|\$defs|paths|parameters|responses|channels|servers|operations)$/
const WHOLE_DOCUMENT = ['$schema', 'openapi', 'swagger', 'asyncapi', 'openrpc']

const EMBEDDED: Verdict = { reason: 'The reference starts at an $id, which may be published elsewhere' }
const PART: Verdict = { reason: 'The file is a part, so its pointers start in the document that takes it in' }
const NAMED: Verdict = {
  reason: 'The reference is a name, which only the program that reads the file can resolve',
}

const FROM_ABOVE: Verdict = {
  reason: 'The file has a format of its own, whose references may start in a folder above it',
}

/** Where one `$ref` stands. */
interface Place {
  /** The top of its document, and then each schema around it that has an `$id`. */
  resources: Members[]
  isLiteral: boolean
}

const placesByFile = new WeakMap<Entry, Map<string, Place[]>>()

const isObject = (value: unknown): value is Members => typeof value === 'object' && value !== null
const hasId = ({ $id, id }: Members): boolean =>
  typeof $id === 'string' ? !$id.startsWith('#') : typeof id === 'string' && /^\w+:|\.json#?$/.test(id)

/** Only JSON Schema, OpenAPI and their kin say where a reference starts. */
const hasOwnFormat = ({ $schema }: Members): boolean =>
  typeof $schema === 'string' && !/^https?:/.test($schema)

function documentsIn(file: Entry): unknown[] {
  const text = readSettings(file)
  try {
    return extensionOf(file.name) === '.json'
      ? [JSON.parse(text)]
      : parseAllDocuments(text).map((one) => one.toJS())
  } catch {
    return []
  }
}

function placesIn(file: Entry): Map<string, Place[]> {
  const places = new Map<string, Place[]>()
  const seen = new Set<Members>()
  const waiting = documentsIn(file)
    .filter(isObject)
    .map((node) => ({ node, holdsNames: false, place: { resources: [node], isLiteral: false } }))
  for (const { node, holdsNames, place } of waiting) {
    if (seen.has(node)) continue
    seen.add(node)
    if (typeof node.$ref === 'string') {
      if (!places.has(node.$ref)) places.set(node.$ref, [])
      places.get(node.$ref)?.push(place)
    }
    for (const [key, child] of Object.entries(node)) {
      if (!isObject(child)) continue
      // OpenAPI's `examples` is a map, which may hold references. JSON Schema's is a list of data.
      const isData = !holdsNames && (LITERAL.test(key) || (key === 'examples' && Array.isArray(child)))
      const resources = hasId(child) ? [...place.resources, child] : place.resources
      waiting.push({
        node: child,
        holdsNames: !holdsNames && NAMES.test(key),
        place: { resources, isLiteral: place.isLiteral || isData },
      })
    }
  }
  return places
}

const keysOf = (pointer: string): string[] =>
  percentDecode(pointer)
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'))

const leadsSomewhere = (keys: string[], start: unknown): boolean =>
  keys.reduce((node, key) => (isObject(node) && Object.hasOwn(node, key) ? node[key] : undefined), start) !==
  undefined

const namesIn = factOf((text) => new Set(Array.from(text.matchAll(KEY_OR_ID), ([, id, key]) => id ?? key)))

/** Some formats refer to a schema by its key, its `id`, or the name of its file without the ending. */
function isName(path: string, file: Entry): boolean {
  if (!/^[\w.-]+$/.test(path) || /\.(json|ya?ml)$/.test(path)) return false
  return (
    namesIn(file).has(path) ||
    ['.json', '.schema.json', '.yaml', '.yml'].some(
      (ending) => filesNamed(path + ending, file.root).length > 0,
    )
  )
}

/** As `../owls.config` may name the type `config` of the package in a folder. */
function namesMember(path: string, { parent, root }: Entry): boolean {
  if (/\.(json|ya?ml)$|\/[^.]*$/.test(path)) return false
  const lookup = lookUp(path[0] === '/' ? root : (parent as Entry), withoutExtension(path))
  return lookup.status === 'found' && lookup.entry.kind === 'folder'
}

function verdictAt(
  { resources, isLiteral }: Place,
  { path, fragment, lookup, source }: PageLink,
): Verdict | undefined {
  if (isLiteral) return 'text'
  const [top, nearest] = [resources[0] as Members, resources.at(-1) as Members]
  if (path !== '') {
    if (lookup.status === 'found') return undefined
    if (isName(path, source.file) || namesMember(path, source.file)) return NAMED
    if (hasOwnFormat(top) && isFoundFromAbove(path, source.file)) return FROM_ABOVE
    return nearest !== top || (hasId(top) && path.startsWith('/')) ? EMBEDDED : undefined
  }
  if (!fragment.startsWith('/')) return undefined
  const keys = keysOf(fragment)
  if (leadsSomewhere(keys, nearest)) return 'found'
  const isWhole = WHOLE_DOCUMENT.some((key) => key in top)
  const [section = ''] = keys
  return !isWhole && SECTION.test(section) && !(section in top) ? PART : undefined
}

/** What becomes of a `$ref` that leads nowhere from the top of its file. Nothing if one of its uses is dead. */
export function inItsSchema(link: PageLink): Verdict | undefined {
  const { file } = link.source
  if (!placesByFile.has(file)) placesByFile.set(file, placesIn(file))
  const verdicts = (placesByFile.get(file)?.get(link.href) ?? []).map((place) => verdictAt(place, link))
  return verdicts.includes(undefined) ? undefined : verdicts[0]
}
