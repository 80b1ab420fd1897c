import { get, update } from 'hpurl'
import { pack, unpack } from 'hpurl/pack'
import { generateSealKey, seal, unseal } from 'hpurl/seal'
import { byId, element, field, report } from './dom.js'
import { change, current, onState } from './state.js'

const SAMPLE = {
  birds: ['Barn owl', 'Snowy owl', 'Tawny owl', 'Eagle owl'].map((name, id) => ({
    id,
    name,
    seen: id % 2 === 0,
  })),
}

function valueIn(id: string): unknown {
  try {
    return JSON.parse(field(id).value)
  } catch {
    return field(id).value
  }
}

function showValue(id: string, value: unknown): void {
  field(id).value = typeof value === 'string' ? value : JSON.stringify(value, null, 2)
}

function showSizes(id: string, value: unknown, label: string, encoded: string): void {
  const sizes = {
    'Percent-encoded': encodeURIComponent(JSON.stringify(value)).length,
    [label]: encoded.length,
  }
  const largest = Math.max(...Object.values(sizes))
  const rows = Object.entries(sizes).flatMap(([name, size]) => {
    const bar = element('div', { className: 'bar' })
    bar.style.width = `${(100 * size) / largest}%`
    return [element('span', {}, `${name}: ${size.toLocaleString('en')} characters`), bar]
  })
  byId(id).replaceChildren(...rows)
}

function putInLink(key: string, text: string): string {
  change({ link: update(current().link, { [key]: text }) }, 'push')
  return `It is in the link as "${key}".`
}

function takeFromLink(key: string): string {
  const text = get(current().link, key)
  if (text === null) throw new Error(`The link has no parameter "${key}".`)
  return text
}

function measurePacked(): string {
  showSizes('pack-sizes', valueIn('pack-value'), 'Packed', pack(valueIn('pack-value')))
  return ''
}

function unpackFromLink(): string {
  showValue('pack-value', unpack(takeFromLink('doc'), { maxBytes: 1e6 }))
  measurePacked()
  return 'This is what the link’s "doc" holds.'
}

export function setUpValuesPanel(): void {
  showValue('pack-value', SAMPLE)
  measurePacked()
  field('pack-value').oninput = () => report('pack-note', measurePacked)
  byId('pack').onclick = () => report('pack-note', () => putInLink('doc', pack(valueIn('pack-value'))))
  byId('unpack').onclick = () => report('pack-note', unpackFromLink)
  let shown: string | null = null
  onState(({ link, tab }) => {
    if (tab !== 'values' || get(link, 'doc') === shown) return
    shown = get(link, 'doc')
    if (shown !== null) report('pack-note', unpackFromLink)
  })

  const options = () => ({ context: field('seal-context').value })
  byId('seal').onclick = () =>
    report('seal-note', async () => {
      field('seal-key').value ||= generateSealKey()
      const sealed = await seal(valueIn('seal-value'), field('seal-key').value, options())
      showSizes('seal-sizes', valueIn('seal-value'), 'Sealed', sealed)
      return putInLink('sealed', sealed)
    })
  byId('unseal').onclick = () =>
    report('seal-note', async () => {
      showValue('seal-value', await unseal(takeFromLink('sealed'), field('seal-key').value, options()))
      return 'Unsealed.'
    })
}
