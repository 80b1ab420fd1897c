import { entries, stripDirective } from 'hpurl'
import { describe, hideTokens, identify } from 'hpurl/fragments'
import { button, byId, element, showInField } from '../dom.js'
import { note } from '../notes.js'
import { change, current, edit, onState } from '../state/state.js'
import { shorten } from '../words.js'
import { addPair, editPair, removePair } from './edit-pairs.js'

const MAX_ROWS = 100

const pairsOf = (link: string): [string, string][] => entries(stripDirective(link))

function rowFor(index: number): HTMLTableRowElement {
  // Not an <input>, which drops line breaks.
  const box = (label: string): HTMLTextAreaElement =>
    element('textarea', {
      rows: 1,
      ariaLabel: `${label} ${index + 1}`,
      autocomplete: 'off',
      spellcheck: false,
      oninput: (event) => edit(event, { link: editPair(current().link, index, key.value, value.value) }),
    })
  const [key, value] = [box('Key'), box('Value')]
  const remove = button('×', () => {
    change({ link: removePair(current().link, index) })
    byId('add-param').focus()
  })
  remove.ariaLabel = `Remove parameter ${index + 1}`
  const row = element('tr', {}, ...[key, value, remove].map((control) => element('td', {}, control)))
  row.dataset.index = `${index}`
  return row
}

/** Rows are reused, so that the field being typed in keeps its focus and caret. The last pair always has one. */
function showParameters(link: string): void {
  const body = byId<HTMLTableSectionElement>('param-rows')
  const pairs = pairsOf(link)
  const shown = [...pairs.entries()].filter(([index]) => index < MAX_ROWS || index === pairs.length - 1)
  while (body.rows.length > shown.length) body.deleteRow(-1)
  for (const [place, [index, pair]] of shown.entries()) {
    if (body.rows[place]?.dataset.index !== `${index}`) {
      body.rows[place]?.remove()
      body.append(rowFor(index))
    }
    for (const [side, box] of [...(body.rows[place]?.querySelectorAll('textarea') ?? [])].entries()) {
      showInField(box, pair[side] as string)
      box.rows = box.value.split('\n', 5).length
    }
  }
  byId('params').hidden = pairs.length === 0
  const more =
    pairs.length > shown.length
      ? `These are the first ${MAX_ROWS} of ${pairs.length}, and the last. Edit the rest in the link.`
      : ''
  note('params-note', pairs.length ? more : 'None. Parameters follow a ? in the fragment, as in #top?a=b.')
}

function showReadings(link: string): void {
  const items = identify(hideTokens(link)).map((reading, index) =>
    element(
      'li',
      {},
      element('small', {}, index ? `or ${reading.kind}` : reading.kind),
      shorten(describe(reading), 400),
    ),
  )
  byId('readings').replaceChildren(
    ...(items.length ? items : [element('li', {}, 'Nothing: the link has no fragment.')]),
  )
}

export function setUpReadPanel(): void {
  byId('add-param').onclick = () => {
    change({ link: addPair(current().link) })
    const key = byId('param-rows').querySelector<HTMLTextAreaElement>('tr:last-child textarea')
    key?.focus()
    key?.select()
  }
  onState(({ link }) => {
    showParameters(link)
    showReadings(link)
  })
}
