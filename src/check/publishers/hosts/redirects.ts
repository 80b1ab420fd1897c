// The redirects that Netlify, Cloudflare Pages and Vercel make for a site.
import type { Entry } from '../../workspace/entry.js'
import { isThere, type Lookup } from '../../workspace/lookup.js'
import { readSettings } from '../../workspace/read.js'
import type { Asked } from '../publisher.js'
import { escapeForPattern, resolveAddress } from '../site/addresses.js'

/** As many as browsers follow. */
const MAX_REDIRECTS = 20
/** Each may match any number of steps, and many of them would make a search slow. */
const MAX_WILDCARDS = 3
const PARAMETER = /\/?:(\w+)(\((?:[^()]|\([^()]*\))*\))?([*+?])?|\((?:[^()]|\([^()]*\))*\)|\/?\*|[\s\S]/g
/** A regular expression that only lists names, as `(a|b)` does. */
const CHOICE = /^\([\w|-]+\)$/
const BY_THE_HOST: Lookup = {
  status: 'unchecked',
  reason: "A rule of the site's host may answer the address",
  isRedirect: true,
}

export interface Redirect {
  pattern: RegExp
  /** The names of the pattern's groups. */
  names: string[]
  /** Nothing if it depends on more than the address. */
  to: string | undefined
}

/** `from` may hold `:name`, `:name*` and `*`. A rule with a regular expression is taken to match what it could. */
export function redirectOf(from: string, to: string | undefined): Redirect[] {
  const names: string[] = []
  let isLoose = false
  const source = from.replace(/(?<=.)\/$/, '').replace(PARAMETER, (part, name, own, repeat) => {
    if (part.length === 1 && part !== '*') return escapeForPattern(part)
    names.push(name ?? 'splat')
    const expression = own ?? (part[0] === '(' ? part : undefined)
    const isChoice = CHOICE.test(expression ?? '')
    isLoose ||= expression !== undefined && !isChoice && !/^\(\.[*+]\)$/.test(expression)
    const slash = part[0] === '/' ? '/' : ''
    const body = isChoice
      ? expression?.slice(1, -1)
      : name && !expression && !/[*+]/.test(repeat ?? '')
        ? '[^/]+'
        : '.*'
    return `(?:${slash}(${body}))${part.endsWith('*') || repeat === '?' ? '?' : ''}`
  })
  if (!from.startsWith('/') || source.split('.*').length > MAX_WILDCARDS + 1) return []
  return [{ pattern: new RegExp(`^${source}/?$`), names, to: isLoose ? undefined : to }]
}

/** Whether a rule sends the same page for every address, as that of an app does. */
export const isFallback = ({ pattern, to }: Redirect): boolean =>
  to !== undefined && pattern.test('/\0') && !/[:$]\w|\/\//.test(to)

/** A rule with a condition. One for every address sorts readers, as by host or language, and says nothing of pages. */
const forSome = (from: string): Redirect[] =>
  redirectOf(from, undefined).filter(({ pattern }) => !pattern.test('/\0'))

function inRedirectsFile(text: string): Redirect[] {
  return text.split('\n').flatMap((line) => {
    const [from = '', ...rest] = line.trim().split(/\s+/)
    const [to, status = '301', condition] = rest.filter((part, at) => at > 0 || !/^\w+=/.test(part))
    if (!to || /^4/.test(status)) return []
    return rest[0] !== to || (condition && condition[0] !== '#') ? forSome(from) : redirectOf(from, to)
  })
}

function inVercelFile(text: string): Redirect[] {
  try {
    const { redirects = [], rewrites = [], cleanUrls } = JSON.parse(text)
    const rules: Record<string, string>[] = [...redirects, ...rewrites]
    return [
      ...rules.flatMap(({ source = '', destination, has, missing }) =>
        has || missing ? forSome(source) : redirectOf(source, destination),
      ),
      ...(cleanUrls ? [{ pattern: /^(.*\/[^/.]+)\/?$/, names: ['page'], to: ':page.html' }] : []),
    ]
  } catch {
    return []
  }
}

/** The rules of the `_redirects` and `vercel.json` in these folders. */
export const redirectsIn = (folders: (Entry | undefined)[]): Redirect[] =>
  folders.flatMap((folder) => {
    const [list, vercel] = ['_redirects', 'vercel.json'].map((name) => folder?.children.get(name))
    return [
      ...(list ? inRedirectsFile(readSettings(list)) : []),
      ...(vercel ? inVercelFile(readSettings(vercel)) : []),
    ]
  })

/** Those, and the rules of a `netlify.toml`, which needs a parser. */
export async function allRedirectsIn(folders: (Entry | undefined)[]): Promise<Redirect[]> {
  const redirects = redirectsIn(folders)
  for (const folder of folders) {
    if (!folder?.children.has('netlify.toml')) continue
    const settings = await (await import('../settings/files.js')).settingsAt(folder, 'netlify.toml')
    for (const rule of settings.get('redirects').items) {
      const from = rule.get('from').text ?? ''
      const isForSome = rule.get('conditions').isSet || rule.get('query').isSet
      if (!rule.get('status').text?.startsWith('4'))
        redirects.push(...(isForSome ? forSome(from) : redirectOf(from, rule.get('to').text)))
    }
  }
  return redirects
}

/**
 * Where the host sends a link that reaches nothing. `from` is the address of its page, and `at` tells what another
 * address reaches. Nothing if no rule speaks of it.
 */
export function redirected(
  { path }: Asked,
  from: string,
  redirects: Redirect[],
  at: (address: string) => Lookup,
): Lookup | undefined {
  const { address: first } = resolveAddress(path, from)
  let [address, fragment] = [first, '']
  const passed: string[] = []
  for (let count = 0; count < MAX_REDIRECTS; count++) {
    const rule = redirects.find(({ pattern }) => pattern.test(address))
    if (!rule)
      return count === 0
        ? undefined
        : { status: 'dead', message: `${first} redirects to ${address}, which does not exist` }
    const values = rule.pattern.exec(address)?.slice(1) ?? []
    // An app that is sent for every address has a script that decides.
    if (rule.to === undefined || isFallback(rule)) return BY_THE_HOST
    const to = rule.to.replace(/:([a-z]\w*)[*+?]?|\$(\d)/gi, (part, name, index) => {
      const place = name ? rule.names.indexOf(name) : index - 1
      return place < 0 ? part : (values[place] ?? '')
    })
    if (/^([a-z]+:)?\/\//i.test(to)) return { status: 'external' }
    const [, next = '', own] = /^([^?#]*)[^#]*(?:#(.*))?/s.exec(to) ?? []
    const previous = address
    address = resolveAddress(next, '/').address
    // A rule for a whole folder may lead each address to itself, to keep later rules from it.
    if (address === previous && count === 0 && rule.names.length > 0) return undefined
    passed.push(address)
    fragment = own ?? fragment
    const lookup = at(address)
    if (lookup.status === 'found' && fragment) return { ...lookup, fragment }
    if (isThere(lookup) || lookup.status === 'unchecked') return lookup
    if (rule.to === ':page.html' && count === 0) return undefined
  }
  // A rule for a whole folder may take each of its targets for one more missing page, and never come back.
  const where =
    passed.indexOf(address) < passed.length - 1 ? 'in a circle' : `to ${passed[0]}, which does not exist`
  return { status: 'dead', message: `${first} redirects ${where}` }
}
