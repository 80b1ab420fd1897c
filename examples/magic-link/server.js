import { defineParams, string } from 'hpurl/schema'
import { createIssuer } from 'hpurl/server'
import { generateKeyPair } from 'hpurl/sign'
import { buildSite, listen } from '../../scripts/site.js'
import { textRoutes } from '../text-routes.js'
import { openLedger } from './ledger.js'

export async function start({ port, log, ledgerUrl = process.env.LEDGER_URL }) {
  const files = await buildSite(new URL('.', import.meta.url), {
    copy: ['index.html', 'login.html'],
    bundle: ['ask.js', 'login.js', '../style.css'],
  })
  // Servers that share a ledger share a lasting key too.
  const privateKey = process.env.HPURL_PRIVATE_KEY ?? (await generateKeyPair()).privateKey
  const { ledger, close } = await openLedger(ledgerUrl, log)

  const routes = {
    // A real server mails the link, and never shows it to the one who asked.
    'POST /links': (email) => logins.issue({ email }),
    'POST /previews': async (link) => `Sign in as ${(await logins.check(link)).values.email}?`,
    // A real server starts a session here, and refuses a post from another site.
    'POST /sessions': async (link) => `Signed in as ${(await logins.redeem(link)).values.email}.`,
  }

  const server = await listen(textRoutes(routes, files, log), port)
  const logins = createIssuer({
    url: `${server.url}login.html`,
    purpose: 'login',
    params: defineParams({ email: string({ min: 3, max: 254 }) }),
    required: ['email'],
    privateKey,
    ledger,
  })

  return { url: server.url, close: () => Promise.all([server.close(), close()]) }
}
