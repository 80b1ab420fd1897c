// Bundles and serves the playground, the examples and the tests' pages.
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { basename, extname } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'

const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.wav': 'audio/wav',
}

/** A page's files by name: those in `copy` as they are, and those in `bundle` with all that they import. */
export async function buildSite(folder, { copy = [], bundle = [], ...options }) {
  const { outputFiles } = await build({
    absWorkingDir: fileURLToPath(folder),
    entryPoints: bundle,
    outdir: 'out',
    entryNames: '[name]',
    bundle: true,
    format: 'esm',
    write: false,
    ...options,
  })
  return Object.fromEntries([
    ...copy.map((name) => [name, readFileSync(new URL(name, folder))]),
    ...outputFiles.map(({ path, contents }) => [basename(path), contents]),
  ])
}

export function sendFile(files, request, response) {
  const name = request.url.split('?')[0].slice(1) || 'index.html'
  if (!Object.hasOwn(files, name)) return response.writeHead(404).end('Not found')
  response
    .writeHead(200, { 'content-type': `${TYPES[extname(name)]}; charset=utf-8`, 'accept-ranges': 'bytes' })
    .end(files[name])
}

/** Listens on loopback only. If the port is taken, any free one will do. */
export async function listen(handle, port = 0) {
  const server = createServer(handle)
  await new Promise((resolve, reject) => {
    server.once('error', (error) =>
      error.code === 'EADDRINUSE' ? server.listen(0, '127.0.0.1') : reject(error),
    )
    server.once('listening', resolve).listen(port, '127.0.0.1')
  })
  const close = () => {
    server.close()
    server.closeAllConnections()
  }
  return { url: `http://127.0.0.1:${server.address().port}/`, close }
}

export const serve = (files, port) => listen((request, response) => sendFile(files, request, response), port)
