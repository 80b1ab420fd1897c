// Markdown that a repository's host shows, and that a generator may build too.
import { percentDecode } from '../../core/decode.js'
import { isRelative } from '../graph/address.js'
import type { Entry } from '../workspace/entry.js'
import { isThere, type Lookup } from '../workspace/lookup.js'
import { readSettings } from '../workspace/read.js'
import { repositoryHost } from './hosts/repository.js'
import type { InferredSite } from './inferred/inferred-site.js'
import type { Asked, Host, Publisher } from './publisher.js'
import { idsIn, type MarkdownReading, scan } from './reading.js'
import { isMarkdown } from './site/addresses.js'
import type { OpenSite } from './site/open-site.js'

export interface Surroundings {
  inferredFor(file: Entry): InferredSite | undefined
  /** What an address reaches in the sites that the repository builds. Nothing if it builds none. */
  inSites(asked: Asked, from: Entry): Lookup | undefined
  /** Whether a generator is configured around a file. */
  isBuilt(file: Entry): boolean
  /** How the generator that has the file reads it, if that is open. */
  readingOf(file: Entry): MarkdownReading | undefined
}

const FOR_THE_SITE: Lookup = {
  status: 'unchecked',
  reason: 'The link is an address of the site, which a build may copy the file into',
}

const idsOf = (file: Entry, reading: MarkdownReading): string[] =>
  idsIn(scan(readSettings(file), file.name, reading), reading)

/** Publishes the Markdown that no known generator has. */
export function hostedFiles(
  host: Host,
  { inferredFor, inSites, isBuilt, readingOf }: Surroundings,
): Publisher {
  const repository = repositoryHost(host.name, host.idFor)
  const onlyOnHost = new Map<Entry, Set<string>>()

  /** A link from a README into a generator's pages is followed on the host, where they have the host's ids. */
  function isOnlyOnHost(file: Entry, fragment: string): boolean {
    if (!onlyOnHost.has(file)) {
      const reading = readingOf(file)
      const built = new Set(reading && idsOf(file, reading))
      onlyOnHost.set(file, new Set(idsOf(file, host.reading).filter((id) => !built.has(id))))
    }
    return onlyOnHost.get(file)?.has(host.idFor(percentDecode(fragment))) === true
  }

  /** A build may copy a file into its site. A README is read on the host all the same. */
  function isAddressInSite(asked: Asked, from: Entry): boolean {
    const built = asked.path[0] === '/' && from.parent !== from.root ? inSites(asked, from) : undefined
    return built !== undefined && isThere(built) && !/^readme\./i.test(from.name)
  }

  return {
    locate(asked, from) {
      const lookup = repository.locate(asked, from)
      if (asked.path === '') return lookup
      // A link with the site's host leads to what is built, wherever it is read.
      const built = isRelative(asked.href) ? undefined : inSites(asked, from.file)
      if (built) return built
      const page =
        lookup.status === 'found' && asked.fragment !== '' ? (lookup.shown ?? lookup.entry) : undefined
      if (
        page &&
        lookup.status === 'found' &&
        isBuilt(page) &&
        isMarkdown(page) &&
        isOnlyOnHost(page, asked.fragment)
      )
        return { ...lookup, fragment: '' }
      const answer = inferredFor(from.file)?.locate(asked, from.file, lookup) ?? lookup
      return answer.status === 'missing' && isAddressInSite(asked, from.file) ? FOR_THE_SITE : answer
    },
    idsOf(file, page) {
      const inferred = inferredFor(file)
      if (inferred?.holds(file)) return inferred.idsOf(file)
      const parts = () =>
        host
          .includesOf?.(scan(readSettings(file), file.name, host.reading))
          .map((path) => file.parent?.at(path)) ?? []
      return {
        ...repository.idsOf(file, page),
        more: () => parts().flatMap((part) => (part ? idsOf(part, host.reading) : [])),
        whyUnknown: () =>
          parts().includes(undefined) ? 'The page includes a file that is not here' : undefined,
      }
    },
    addressesOf: (file) => inferredFor(file)?.addressesOf(file) ?? [],
  }
}

/** Publishes files that are read both in a site and on the host. A link is dead only if it is dead in both. */
export function sharedPages(site: OpenSite, host: Publisher, hostReading: MarkdownReading): Publisher {
  return {
    locate(asked, from) {
      const built = site.locate(asked, from)
      if (isThere(built) || asked.href.startsWith('{') || asked.kind === 'template') return built
      if (asked.path === '' && !idsOf(from.file, hostReading).includes(percentDecode(asked.fragment)))
        return built
      const shown = host.locate(asked, from)
      return isThere(shown) ||
        shown.status === 'unchecked' ||
        (built.status === 'missing' && asked.path[0] !== '/')
        ? shown
        : built
    },
    idsOf(file, page) {
      const [built, shown] = [site.idsOf(file), host.idsOf(file, page)]
      const idFor = (fragment: string) => built.idFor?.(fragment) ?? fragment
      return {
        ...built,
        idFor: (fragment) => shown.idFor?.(idFor(fragment)) ?? idFor(fragment),
        more: () => [...(built.more?.() ?? []), ...idsOf(file, hostReading)],
      }
    },
    addressIn: (href, from) => site.addressIn(href, from),
    definesElsewhere: (label, from) => site.definesElsewhere(label, from),
    whyUndefined: (label) => site.whyUndefined(label),
    addressesOf: (file) => site.addressesOf(file),
    redirectFor: site.redirectFor,
  }
}
