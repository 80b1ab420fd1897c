import { randomUUID } from 'node:crypto'
import { generateKeyPair, sign, verify } from 'hpurl/sign'
import { buildSite, listen, sendFile } from '../../scripts/site.js'
import { invitation } from './invitation.js'

async function bodyOf(request) {
  let body = ''
  for await (const chunk of request.setEncoding('utf8')) {
    body += chunk
    if (body.length > 10_000) throw new Error('The request is too large')
  }
  return body
}

export async function start({ port, log }) {
  const files = await buildSite(new URL('.', import.meta.url), {
    copy: ['index.html', 'join.html'],
    bundle: ['issue.js', 'join.js', '../style.css'],
  })
  // A real server loads a lasting key, and asks who is inviting.
  const { privateKey, publicKey } = await generateKeyPair()
  // A signed link can be replayed, so single use is the server's job.
  const used = new Set()

  const routes = {
    'GET /public-key': () => publicKey,
    'POST /invitations': (body) => {
      const { team = '', role } = JSON.parse(body)
      return sign(invitation.write(`${server.url}join.html`, { id: randomUUID(), team, role }), privateKey, {
        expiresIn: '15m',
      })
    },
    'POST /members': async (link) => {
      const { id, team, role } = invitation.read(await verify(link, publicKey))
      if (used.has(id)) throw new Error('This invitation has been used')
      used.add(id)
      return `Welcome to ${team}, ${role}.`
    },
  }

  const server = await listen(async (request, response) => {
    log(`${request.method} ${request.url} Referer: ${request.headers.referer ?? '-'}`)
    const route = routes[`${request.method} ${request.url}`]
    if (!route) return sendFile(files, request, response)
    response.setHeader('content-type', 'text/plain; charset=utf-8')
    try {
      response.end(await route(await bodyOf(request)))
    } catch (error) {
      response.writeHead(400).end(error.message)
    }
  }, port)
  return server
}
