import { defineParams, string } from 'hpurl/schema'
import { createIssuer } from 'hpurl/server'
import { generateKeyPair } from 'hpurl/sign'
import { buildSite, listen, sendFile } from '../../scripts/site.js'
import { bodyOf } from '../body-of.js'
import { openLedger } from './ledger.js'

const params = defineParams({ email: string({ min: 3, max: 254 }) })

function refusalOf(error) {
  if (error.code === 'LEDGER_FAILED') return [503, 'We cannot sign you in just now. Try again.']
  if (error.code === 'ALREADY_USED') return [403, 'This link has been used.']
  if (error.code === 'EXPIRED') return [403, `The link for ${params.read(error).email} has expired.`]
  return [400, `${error.message}.`]
}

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
    // A real server starts a session here, and refuses a post from another site.
    'POST /sessions': async (link) => `Signed in as ${(await logins.redeem(link)).values.email}.`,
  }

  const server = await listen(async (request, response) => {
    log(`${request.method} ${request.url}`)
    const route = routes[`${request.method} ${request.url}`]
    if (!route) return sendFile(files, request, response)
    const [status, text] = await bodyOf(request)
      .then(route)
      .then((answer) => [200, answer], refusalOf)
    response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8' }).end(text)
  }, port)
  const logins = createIssuer({ url: `${server.url}login.html`, params, privateKey, ledger })

  return { url: server.url, close: () => Promise.all([server.close(), close()]) }
}
