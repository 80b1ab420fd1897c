import { pack, unpack } from 'hpurl/pack'
import { byId, element, field } from '../dom.js'
import { note, report } from '../notes.js'
import { holdsKey } from '../state/secrets.js'
import { onState } from '../state/state.js'
import { messageOf, type Wording } from '../words.js'
import { candidatesIn, contentsOf, putInLink, showSizes } from './in-link.js'
import { textOfValue, valueOfText } from './json-or-text.js'

const KEY = 'doc'
const PACKED_SHAPE = /^[zj][\w-]{6,}$/
const LIMIT = { maxBytes: 1_000_000 }
const SAMPLE = { birds: ['Barn owl', 'Snowy owl', 'Tawny owl'].map((name, id) => ({ id, name, seen: !id })) }

const WORDING: Wording = {
  TOO_LARGE: 'The value is over 1 MB, which is more than this page takes.',
  UNPACK_FAILED: `The link’s “${KEY}” is not a packed value, or it was cut short. Copy the whole link again.`,
}

function measure(): string {
  const { value } = valueOfText(field('pack-value').value)
  byId('pack-sizes').replaceChildren()
  showSizes('pack-sizes', value, 'Packed', pack(value, LIMIT))
  return ''
}

function packIntoLink(): string {
  const text = field('pack-value').value
  if (holdsKey(text))
    throw new Error(
      'That holds a private or sealing key, and anyone can read a packed value. Seal it instead.',
    )
  const { value, how } = valueOfText(text)
  return putInLink(KEY, pack(value, LIMIT), how)
}

function unpacked([key, text]: [string, string]): HTMLElement[] {
  try {
    return [contentsOf(key, unpack(text, LIMIT))]
  } catch (error) {
    // Any other parameter may have the shape by chance.
    return key === KEY ? [element('p', { className: 'note bad' }, messageOf(error, WORDING))] : []
  }
}

export function setUpPackPanel(): void {
  field('pack-value').value = textOfValue(SAMPLE)
  measure()
  field('pack-value').oninput = () => report('pack-note', measure, WORDING)
  byId('pack').onclick = () => report('pack-note', packIntoLink, WORDING)
  onState(({ link, tab }) => {
    const found = tab === 'values' ? candidatesIn(link, KEY, PACKED_SHAPE).flatMap(unpacked) : []
    note(
      'unpacked',
      found.length ? found : 'The link has no packed value. Paste one that has, and it shows here.',
    )
  })
}
