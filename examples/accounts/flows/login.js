// Signing in and signing up: a link that works once, in the browser that asked for it.
import { defineParams, string } from 'hpurl/schema'
import { createIssuer } from 'hpurl/server'
import { Refusal } from '../../refusal.js'
import { addUser, cookieOf, emailIn, hasPassword, startSession, userWith, withCookie } from '../users.js'
import { statusIfUsable } from './preview.js'

function explainBinding(error) {
  if (error.code !== 'REVOKED') throw error
  throw new Refusal('Open this link in the browser where you asked for it, or ask for a new one here.')
}

export function login({ origin, keys, database, send }) {
  const logins = createIssuer({
    url: `${origin}/login`,
    purpose: 'login',
    params: defineParams({ email: string() }),
    required: ['email'],
    ...keys,
    ledger: database.ledger,
    boundTo: (_, browser) => browser,
  })

  return {
    async 'POST /login/ask'({ request, form }) {
      const [email, browser] = [emailIn(form), cookieOf(request, 'browser') ?? crypto.randomUUID()]
      send({ to: email, subject: 'Sign in', link: await logins.issue({ email }, { context: browser }) })
      return withCookie('Look in your mail.', 'browser', browser)
    },

    async 'POST /login/preview'({ request, link }) {
      const context = cookieOf(request, 'browser')
      const { values } = await statusIfUsable(logins, link, { context }).catch(explainBinding)
      return `Sign in as ${values.email}?`
    },

    'POST /login': ({ request, link }) =>
      database.transaction(async (records) => {
        const options = { ledger: records.ledger, context: cookieOf(request, 'browser') }
        const { email } = (await logins.redeem(link, options).catch(explainBinding)).values
        return startSession(records, userWith(records, email) ?? addUser(records, email))
      }),

    async 'POST /login/password'({ form }) {
      const user = userWith(database, emailIn(form))
      if (!(await hasPassword(user, form.get('password'))))
        throw new Refusal('The address or the password is wrong.')
      return database.transaction((records) => startSession(records, user))
    },

    'POST /logout': () => withCookie('Signed out.', 'session', ''),
  }
}
