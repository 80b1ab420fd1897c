import { text } from 'node:stream/consumers'
import { buildSite, listen, sendFile } from '../../scripts/site.js'
import { daysAgo, PAGE_SIZE, table } from './views.js'

const TEAS = ['Green tea', 'Black tea', 'White tea', 'Teapot', 'Honey']

const rowsOf = (count, nameOf) =>
  Array.from({ length: count }, (_, index) => ({
    id: index + 1,
    name: nameOf(index),
    state: index % 3 === 2 ? 'closed' : 'active',
    date: daysAgo(index),
  }))

function pageOf(rows, { q, states, since, page }) {
  const found = rows
    .filter(({ name, date }) => name.toLowerCase().includes(q.toLowerCase()) && date >= since)
    .filter(({ state }) => states.length === 0 || states.includes(state))
  const shown = found.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)
  return {
    total: found.length,
    rows: shown.map((row) => ({ ...row, day: row.date.toLocaleDateString('sv') })),
  }
}

function add(rows, name) {
  if (!name.trim()) return { error: 'An order needs a name.' }
  rows.unshift({ id: rows.length + 1, name, state: 'active', date: daysAgo(0) })
  return { id: rows.length }
}

export async function start({ port, log }) {
  const files = await buildSite(new URL('.', import.meta.url), {
    copy: ['index.html'],
    bundle: ['main.jsx', '../style.css'],
    jsx: 'automatic',
    define: { 'process.env.NODE_ENV': '"production"' },
  })
  const tables = new Map([
    ['/api/orders', rowsOf(40, (index) => TEAS[index % TEAS.length])],
    ['/api/users', rowsOf(20, (index) => `Customer ${index + 1}`)],
  ])
  return listen(async (request, response) => {
    const [path, search] = request.url.split('?')
    const rows = tables.get(path)
    if (!rows) return sendFile(files, request, response)
    log(`${request.method} ${request.url}`)
    const answer =
      request.method === 'POST'
        ? add(rows, await text(request))
        : pageOf(rows, table.read(new URLSearchParams(search)))
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(answer))
  }, port)
}
