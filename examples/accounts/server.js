import { fileURLToPath } from 'node:url'
import { generateSealKey } from 'hpurl/seal'
import { generateKeyPair } from 'hpurl/sign'
import { buildSite, listen, sendFile } from '../../scripts/site.js'
import { bodyOf } from '../body-of.js'
import { createApp, FLOWS } from './app.js'
import { openDatabase } from './database.js'

const DEFAULT_FILE = fileURLToPath(new URL('accounts.db', import.meta.url))

/** Made at the first start, so that links outlast a restart. A real server keeps its keys out of its database. */
const keysIn = (database) =>
  database.transaction(async (records) => {
    if (!records.get('keys', 1))
      records.put('keys', {
        id: 1,
        privateKey: (await generateKeyPair()).privateKey,
        secret: generateSealKey(),
      })
    const { privateKey, secret } = records.get('keys', 1)
    return { privateKey, secret }
  })

/** The origin is ours, never the one that the Host header claims. */
async function requestOf(incoming, origin) {
  const { method, headers, url } = incoming
  return new Request(origin + url, {
    method,
    headers,
    body: method === 'POST' ? await bodyOf(incoming) : null,
  })
}

export async function start({ port, log, file = process.env.DATABASE_FILE ?? DEFAULT_FILE }) {
  const files = await buildSite(new URL('pages/', import.meta.url), {
    copy: ['index.html', 'link.html'],
    bundle: ['home.js', 'link.js', '../../style.css'],
  })
  const database = openDatabase(file)
  const keys = await keysIn(database)
  log(`Accounts and used links are kept in ${database.name}`)

  const server = await listen(async (incoming, outgoing) => {
    const response = await requestOf(incoming, origin).then(
      app,
      (error) => new Response(error.message, { status: 400 }),
    )
    const flow = incoming.url.slice(1)
    if (!response)
      return sendFile(files, Object.hasOwn(FLOWS, flow) ? { url: '/link.html' } : incoming, outgoing)
    outgoing.writeHead(response.status, {
      ...Object.fromEntries(response.headers),
      'cache-control': 'no-store',
    })
    outgoing.end(Buffer.from(await response.arrayBuffer()))
  }, port)
  const { origin } = new URL(server.url)
  const app = createApp({ origin, keys, database, log })

  return { url: server.url, close: () => Promise.all([server.close(), database.close()]) }
}
