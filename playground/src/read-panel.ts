import { entries, split, stringify, stripDirective, update } from 'hpurl'
import { describe, hideTokens, identify } from 'hpurl/fragments'
import { byId, element, note, shorten } from './dom.js'
import { change, current, onState } from './state.js'

const MAX_ROWS = 100

const pairsOf = (link: string): [string, string][] => entries(stripDirective(link))

/** Rewrites one pair, or removes it. The others keep their spelling, which a signature depends on. */
function editPair(index: number, pair?: [string, string]): void {
  const link = current().link.trim()
  const visible = stripDirective(link)
  const { base, prefix, query } = split(visible)
  const spelled = query?.split('&').filter((raw) => /[^\t\n\r]/.test(raw)) ?? []
  spelled.splice(index, 1, ...(pair ? [stringify([pair])] : []))
  change({
    link: update(
      `${base}#${prefix ?? ''}?${spelled.join('&')}${link.slice(visible.length).replace(/^#/, '')}`,
      {},
    ),
  })
}

function rowFor(index: number): HTMLTableRowElement {
  const input = (label: string): HTMLInputElement =>
    element('input', {
      type: 'text',
      ariaLabel: `${label} ${index + 1}`,
      autocomplete: 'off',
      spellcheck: false,
      oninput: () => editPair(index, [key.value, value.value]),
    })
  const [key, value] = [input('Key'), input('Value')]
  const remove = (): void => {
    editPair(index)
    byId('add-param').focus()
  }
  const button = element(
    'button',
    { type: 'button', ariaLabel: `Remove parameter ${index + 1}`, onclick: remove },
    '×',
  )
  return element('tr', {}, ...[key, value, button].map((control) => element('td', {}, control)))
}

/** Rows are reused, so that the field being typed in keeps its focus and caret. */
function showParameters(link: string): void {
  const body = byId<HTMLTableSectionElement>('param-rows')
  const pairs = pairsOf(link)
  const shown = pairs.slice(0, MAX_ROWS)
  while (body.rows.length > shown.length) body.deleteRow(-1)
  while (body.rows.length < shown.length) body.append(rowFor(body.rows.length))
  const texts = shown.flat()
  for (const [index, input] of [...body.querySelectorAll('input')].entries()) {
    if (input.value !== texts[index]) input.value = texts[index] as string
  }
  byId('params').hidden = pairs.length === 0
  const more = pairs.length > MAX_ROWS ? `The first ${MAX_ROWS} of ${pairs.length}.` : ''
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
    editPair(pairsOf(current().link).length, ['key', 'value'])
    byId('param-rows').querySelector<HTMLInputElement>('tr:last-child input')?.select()
  }
  onState(({ link }) => {
    showParameters(link)
    showReadings(link)
  })
}
