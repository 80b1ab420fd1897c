import { sendFile } from '../scripts/site.js'
import { bodyOf } from './body-of.js'
import { refusalOf } from './refusal.js'

/** A handler for routes that take a text and give one. Any other request is for a file. */
export const textRoutes = (routes, files, log) => async (request, response) => {
  log(`${request.method} ${request.url} Referer: ${request.headers.referer ?? '-'}`)
  const route = routes[`${request.method} ${request.url}`]
  if (!route) return sendFile(files, request, response)
  response.setHeader('content-type', 'text/plain; charset=utf-8')
  try {
    response.end(await route(await bodyOf(request)))
  } catch (error) {
    log(`Refused: ${error.message}`)
    const { status, text } = refusalOf(error)
    response.writeHead(status).end(text)
  }
}
