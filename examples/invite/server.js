import { createIssuer, memoryLedger } from 'hpurl/server'
import { generateKeyPair } from 'hpurl/sign'
import { buildSite, listen } from '../../scripts/site.js'
import { textRoutes } from '../text-routes.js'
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
      const form = new URLSearchParams(body)
      return invitations.issue({ team: form.get('team'), role: form.get('role') })
    },
    'POST /members': async (link) => {
      const { team, role } = (await invitations.redeem(link)).values
      return `Welcome to ${team}, ${role}.`
    },
  }

  const server = await listen(textRoutes(routes, files, log), port)
  const invitations = createIssuer({
    url: `${server.url}join.html`,
    purpose: 'invitation',
    params: invitation,
    required: ['team'],
    privateKey,
    ledger: memoryLedger(),
  })
  return server
}
