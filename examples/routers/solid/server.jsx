// Renders the app on a server: `npm run build && npm start`.
import { readFile } from 'node:fs/promises'
import { createServer } from 'node:http'
import { generateHydrationScript, renderToStringAsync } from 'solid-js/web'
import { provideRequestEvent } from 'solid-js/web/storage'
import { App } from './App.jsx'

const TYPES = { js: 'text/javascript', css: 'text/css' }
const template = await readFile('dist/client/index.html', 'utf8')

function pageAt(url) {
  const event = { request: new Request(new URL(url, 'http://localhost')), locals: {} }
  return provideRequestEvent(event, async () => {
    const app = await renderToStringAsync(() => <App url={url} />)
    return template.replace('<div id="app">', (root) => generateHydrationScript() + root + app)
  })
}

createServer(async ({ url }, response) => {
  const [, extension] = /^\/assets\/[\w-]+\.(js|css)$/.exec(url) ?? []
  const body = await (extension ? readFile(`dist/client${url}`).catch(() => undefined) : pageAt(url))
  response.writeHead(body ? 200 : 404, { 'content-type': TYPES[extension] ?? 'text/html' }).end(body)
}).listen(process.env.PORT ?? 4000, '127.0.0.1')
