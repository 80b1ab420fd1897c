import { buildSite, listen, sendFile } from '../../scripts/site.js'

export async function start({ port, log }) {
  const files = await buildSite(new URL('.', import.meta.url), {
    copy: ['index.html', 'widget.html'],
    bundle: ['host.js', 'widget.js', '../style.css'],
  })
  const handle = (request, response) => {
    log(`${request.method} ${request.headers.host}${request.url} Referer: ${request.headers.referer ?? '-'}`)
    if (request.url === '/origins') response.end(JSON.stringify(origins))
    else sendFile(files, request, response)
  }
  // Another port is another origin.
  const [host, widget] = [await listen(handle, port), await listen(handle)]
  // The page may be opened under either name of this machine, and each is an origin of its own.
  const hosts = [host.url, host.url.replace('127.0.0.1', 'localhost')].map((url) => new URL(url).origin)
  const origins = { hosts, widget: new URL(widget.url).origin }
  const close = () => {
    host.close()
    widget.close()
  }
  return { url: host.url, close }
}
