import { entries, split, stripDirective } from 'hpurl'
import { scopeNames } from 'hpurl/sign'
import { byId, element } from '../dom.js'
import { isSigned, seemsSigned, statedScope } from '../sign/signature.js'
import { onState, type State } from '../state/state.js'
import { shorten } from '../words.js'

type Part = [name: string, text: string | undefined]

interface Coverage {
  parts: string[]
  /** Of a signature that is still to be made. */
  isPlanned: boolean
}

const SIGNATURE_KEYS = ['$', '@', '!', '_exp']
const MAX_PAIRS = 30

/** By the browser's own parser, since that decides where a link leads. */
function serverParts(base: string): Part[] {
  const hasHostOnly = /^[/\\]{2}/.test(base)
  const address = hasHostOnly ? `https:${base}` : base
  if (!URL.canParse(address)) {
    const [, path, search] = /^([^?]*)(.*)$/s.exec(base) ?? []
    return /^[a-z][\w+.-]*:/i.test(address) ? [['not an address', base]] : Object.entries({ path, search })
  }
  const { protocol, username, password, hostname, port, pathname, search } = new URL(address)
  return Object.entries({
    protocol: (hasHostOnly ? '' : protocol) + (hostname && '//'),
    user: username || password ? `${username}${password && `:${password}`}@` : '',
    hostname,
    port: port && `:${port}`,
    path: pathname,
    search,
  })
}

function browserParts(link: string): Part[] {
  const visible = stripDirective(link)
  const { prefix, query } = split(visible)
  const pairs = (query?.split('&', MAX_PAIRS + 1) ?? []).map((pair, index): Part => {
    const isSignature = SIGNATURE_KEYS.includes(entries(`#?${pair}`)[0]?.[0] ?? '')
    return [isSignature ? 'signature' : 'parameters', index === MAX_PAIRS ? '…' : (index ? '&' : '?') + pair]
  })
  return [
    ['prefix', prefix === null ? undefined : `#${prefix}`],
    ...pairs,
    ['directive', link.slice(visible.length)],
  ]
}

/** A signed link is drawn by its own signature, whatever the boxes under Sign say. */
function coverageOf({ link, tab, scope }: State): Coverage | undefined {
  const isPlanned = !isSigned(link)
  const mask = isPlanned ? scope : statedScope(link)
  if (mask === undefined || (isPlanned && (tab !== 'sign' || seemsSigned(link)))) return undefined
  return { parts: ['parameters', 'signature', ...scopeNames(mask)], isPlanned }
}

function show(id: string, parts: Part[], coverage: Coverage | undefined, none: string): void {
  const nodes = parts
    .filter(([, text]) => text)
    .map(([name, text = ''], index, all) => {
      const isCovered = coverage?.parts.includes(name)
      const warning = coverage?.isPlanned ? ': will not be covered' : ': not covered'
      const label = all[index - 1]?.[0] === name ? '' : name + (isCovered === false ? warning : '')
      const code = element('code', {}, shorten(text, name === 'signature' ? 18 : 160))
      const part = element('div', { className: `part ${name}` }, code, element('small', {}, label))
      if (coverage) part.dataset.covered = isCovered && coverage.isPlanned ? 'planned' : `${isCovered}`
      return part
    })
  byId(id).replaceChildren(...(nodes.length ? nodes : [element('p', { className: 'quiet' }, none)]))
}

export function setUpAnatomy(): void {
  onState((state) => {
    const [link, coverage] = [state.link.trim(), coverageOf(state)]
    show('server-parts', serverParts(split(link).base), coverage, 'Nothing')
    show('browser-parts', browserParts(link), coverage, 'Nothing: the link has no #')
  })
}
