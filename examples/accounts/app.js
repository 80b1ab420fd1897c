// The app as one function from a Request to a Response, the shape that Hono, Next and Workers take.
import { Refusal, refusalOf } from '../refusal.js'
import { confirm } from './flows/confirm.js'
import { download } from './flows/download.js'
import { join } from './flows/join.js'
import { login } from './flows/login.js'
import { reset } from './flows/reset.js'
import { unsubscribe } from './flows/unsubscribe.js'
import { visitorOf } from './users.js'

/** Each flow's links open the page of its name. */
export const FLOWS = { login, reset, confirm, join, unsubscribe, download }

/** It comes from the mailbox provider's server, and has only the link to show for it. */
const ONE_CLICK = 'POST /unsubscribe?'

const notAForm = () => {
  throw new Refusal('Expected a form.')
}

/** The app gives nothing for a request that is none of its routes. A route with `?` is for an address with a search. */
export function createApp({ origin, keys, database, log }) {
  // A real server mails these, limits how often, and never shows them to the one who asked.
  const outbox = []
  const send = (mail) => outbox.unshift(mail)
  const routes = Object.assign(
    {
      'GET /outbox': () => Response.json(outbox),
      'GET /me'({ request }) {
        const { email, teams, isSubscribed } = visitorOf(database, request) ?? {}
        return Response.json({ email, teams, isSubscribed })
      },
    },
    ...Object.values(FLOWS).map((flow) => flow({ origin, keys, database, send })),
  )

  async function answer(name, request) {
    if (request.method === 'GET') return routes[name]({ request })
    if (name !== ONE_CLICK && request.headers.get('origin') !== origin)
      throw new Refusal(`Only the pages of ${origin} may post here.`)
    const form = await request.formData().catch(notAForm)
    return routes[name]({ request, form, link: `${form.get('link')}` })
  }

  return async (request) => {
    const { pathname, search } = new URL(request.url)
    const name = `${request.method} ${pathname}${search && '?'}`
    // Never the search, which may hold a link.
    log(name)
    if (!routes[name]) return undefined
    try {
      const result = await answer(name, request)
      return typeof result === 'string' ? new Response(result) : result
    } catch (error) {
      log(`Refused: ${error.message}`)
      const { status, text } = refusalOf(error)
      return new Response(text, { status })
    }
  }
}
