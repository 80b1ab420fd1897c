import { createIssuer, memoryLedger } from 'hpurl/server'
import { generateKeyPair } from 'hpurl/sign'
import { buildSite, listen, sendFile } from '../../scripts/site.js'
import { bodyOf } from '../body-of.js'
import { invitation } from './invitation.js'

export async function start({ port, log }) {
  const files = await buildSite(new URL('.', import.meta.url), {
    copy: ['index.html', 'join.html'],
    bundle: ['issue.js', 'join.js', '../style.css'],
  })
  // A real server loads a lasting key, and asks who is inviting.
  const { privateKey, publicKey } = await generateKeyPair()

  const routes = {
    'GET /public-key': () => publicKey,
    'POST /invitations': (body) => {
      const { team = '', role } = JSON.parse(body)
      return invitations.issue({ team, role })
    },
    'POST /members': async (link) => {
      const { team, role } = (await invitations.redeem(link)).values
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
      response
        .writeHead(400)
        .end(error.code === 'ALREADY_USED' ? 'This invitation has been used' : error.message)
    }
  }, port)
  const invitations = createIssuer({
    url: `${server.url}join.html`,
    params: invitation,
    privateKey,
    ledger: memoryLedger(),
  })
  return server
}
