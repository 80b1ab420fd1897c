// Stands before an app, to count its requests and to record its console from the first line on, in any browser.
import { once } from 'node:events'
import { createServer, request } from 'node:http'
import { connect } from 'node:net'
import { text } from 'node:stream/consumers'
import { record } from './recorder.js'

/** Where a tab goes between two tests. */
export const BLANK_PATH = '/blank'
const BLANK = '<!doctype html><link rel="icon" href="data:,"><script>sessionStorage.clear()</script>'

/** `settings` become `data-` attributes of `<html>`, and `script` runs before the page's own. */
export async function proxy(port, { settings = {}, script = '' } = {}) {
  const attributes = Object.entries(settings).map(([name, value]) => ` data-${name}="${value}"`)
  const withRecorder = (html) =>
    html
      .replace('<html', `<html${attributes.join('')}`)
      .replace(/<meta charset[^>]*>/i, (meta) => `${meta}<script>${script};(${record})()</script>`)
  const requests = []
  const sockets = new Set()
  const server = createServer((incoming, outgoing) => {
    if (incoming.url === BLANK_PATH) return outgoing.setHeader('content-type', 'text/html').end(BLANK)
    requests.push(incoming.url)
    const headers = { ...incoming.headers, 'accept-encoding': 'identity', 'x-forwarded-proto': 'http' }
    const forwarded = request(
      { host: '127.0.0.1', port, method: incoming.method, path: incoming.url, headers },
      async (answer) => {
        const isPage = answer.headers['content-type']?.startsWith('text/html')
        if (isPage) delete answer.headers['content-length']
        outgoing.writeHead(answer.statusCode, answer.headers)
        if (isPage) outgoing.end(withRecorder(await text(answer).catch(() => '')))
        else answer.pipe(outgoing)
      },
    )
    incoming.pipe(forwarded).on('error', () => outgoing.destroy())
  })
  // Development servers talk to their pages over a WebSocket.
  server.on('upgrade', ({ url, headers }, socket) => {
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`)
    const upstream = connect(port, '127.0.0.1')
    upstream.write(`GET ${url} HTTP/1.1\r\n${lines.join('')}\r\n`)
    for (const end of [socket, upstream]) sockets.add(end.on('error', () => {}))
    socket.pipe(upstream).pipe(socket)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    port,
    requests,
    close() {
      for (const socket of sockets) socket.destroy()
      server.closeAllConnections()
      server.close()
    },
  }
}
