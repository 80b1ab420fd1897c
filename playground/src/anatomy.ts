import { entries, split, stripDirective } from 'hpurl'
import { type ScopeName, scopeNames } from 'hpurl/sign'
import { byId, element, shorten } from './dom.js'
import { onState } from './state.js'

type Part = [name: string, text: string | undefined]

const BASE = /^(?:([a-z][\w+.-]*:)?\/\/([^/?@]*@)?(\[[^\]]*\]|[^/?:]*)(:\d*)?)?([^?]*)(\?.*)?$/is
const SIGNATURE_KEYS = ['$', '@', '!', '_exp']
const MAX_PAIRS = 30

function serverParts(base: string): Part[] {
  const [, protocol, user, hostname, port, path, search] = BASE.exec(base) ?? []
  return Object.entries({ protocol: protocol && `${protocol}//`, user, hostname, port, path, search })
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

function show(id: string, parts: Part[], covered: string[] | undefined, none: string): void {
  const nodes = parts
    .filter(([, text]) => text)
    .map(([name, text = ''], index, all) => {
      const isCovered = covered && (['parameters', 'signature'].includes(name) || covered.includes(name))
      const label = all[index - 1]?.[0] === name ? '' : name + (isCovered === false ? ': not covered' : '')
      const code = element('code', {}, shorten(text, name === 'signature' ? 18 : 160))
      const part = element('div', { className: `part ${name}` }, code, element('small', {}, label))
      if (covered) part.dataset.covered = `${isCovered}`
      return part
    })
  byId(id).replaceChildren(...(nodes.length ? nodes : [element('p', { className: 'quiet' }, none)]))
}

export function setUpAnatomy(): void {
  onState(({ link, tab, scope }) => {
    const covered: ScopeName[] | undefined = tab === 'sign' ? scopeNames(scope) : undefined
    show('server-parts', serverParts(split(link.trim()).base), covered, 'Nothing')
    show('browser-parts', browserParts(link.trim()), covered, 'Nothing: the link has no #')
  })
}
