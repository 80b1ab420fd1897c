import { update } from 'hpurl'
import { defineParams, integer, list, oneOf, string } from 'hpurl/schema'
import { createStore, followAnchors } from 'hpurl/store'
import { BIRDS } from './birds.js'

const TAGS = ['field', 'forest', 'water']
const PAGE_SIZE = 5

const view = defineParams({
  q: string({ default: '' }),
  sort: oneOf(['name', 'wingspan'], { default: 'name' }),
  tags: list(oneOf(TAGS), { key: 'tag', default: [] }),
  page: integer({ default: 1, min: 1 }),
})
const store = createStore(view, { history: 'push' })

const $ = (id) => document.getElementById(id)
function element(name, properties, ...children) {
  const node = Object.assign(document.createElement(name), properties)
  node.append(...children)
  return node
}

const boxes = TAGS.map((value) => element('input', { type: 'checkbox', value }))
$('tags').append(...boxes.map((box) => element('label', {}, box, ` ${box.value}`)))

// Typing replaces the history entry; every other choice is a step that Back undoes.
$('q').oninput = () => store.set({ q: $('q').value, page: 1 }, { history: 'replace' })
$('sort').onchange = () => store.set({ sort: $('sort').value, page: 1 })
$('tags').onchange = () =>
  store.set({ tags: boxes.filter((box) => box.checked).map((box) => box.value), page: 1 })
$('reset').onclick = () => store.reset()
$('filters').onsubmit = (event) => event.preventDefault()

function pageLink(number, current) {
  // A real link, so that it opens in a new tab too.
  const href = update(store.link({ page: number }), {}, { prefix: 'results' })
  return element('a', { href, ariaCurrent: number === current ? 'page' : null }, number)
}

store.subscribe(({ q, sort, tags, page }) => {
  if ($('q').value !== q) $('q').value = q
  $('sort').value = sort
  for (const box of boxes) box.checked = tags.includes(box.value)

  const found = BIRDS.filter((bird) => bird.name.toLowerCase().includes(q.toLowerCase()))
    .filter((bird) => tags.every((tag) => bird.tags.includes(tag)))
    .sort((a, b) => (a[sort] < b[sort] ? -1 : 1))
  const pages = Math.max(1, Math.ceil(found.length / PAGE_SIZE))
  const current = Math.min(page, pages)
  const row = (...cells) => element('tr', {}, ...cells.map((text) => element('td', {}, text)))
  const shown = found.slice((current - 1) * PAGE_SIZE, current * PAGE_SIZE)
  $('rows').replaceChildren(...shown.map((bird) => row(bird.name, bird.wingspan, bird.tags.join(', '))))
  $('none').textContent = found.length
    ? ''
    : 'No bird matches. Change the search or the habitats, or reset them.'
  $('pages').replaceChildren(...Array.from({ length: pages }, (_, index) => pageLink(index + 1, current)))
})

followAnchors()
