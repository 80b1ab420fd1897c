// Unsubscribing: a link that lasts and may be used again, from the page or by RFC 8058's one-click POST.
import { defineParams, integer } from 'hpurl/schema'
import { createIssuer } from 'hpurl/server'
import { Refusal } from '../../refusal.js'
import { changeUser, requireVisitor } from '../users.js'

// A mailbox provider sends no fragment, so its address has the link's parameters as the search.
const oneClickAddressOf = (link) => link.replace('#?', '?')
const linkOf = (oneClickAddress) => oneClickAddress.replace('?', '#?')

export function unsubscribe({ origin, keys, database, send }) {
  const unsubscribes = createIssuer({
    url: `${origin}/unsubscribe`,
    purpose: 'unsubscribe',
    params: defineParams({ user: integer() }),
    required: ['user'],
    privateKey: keys.privateKey,
    expiresIn: '365d',
  })

  async function stopMail(link) {
    const { values } = await unsubscribes.check(link)
    await database.transaction((records) => changeUser(records, values.user, { isSubscribed: false }))
    return 'You get no more newsletters.'
  }

  return {
    async 'POST /newsletter'({ request }) {
      const { id, email } = requireVisitor(database, request)
      await database.transaction((records) => changeUser(records, id, { isSubscribed: true }))
      const link = await unsubscribes.issue({ user: id })
      const headers = {
        'List-Unsubscribe': `<${oneClickAddressOf(link)}>`,
        'List-Unsubscribe-Post': 'List-Unsubscribe=One-Click',
      }
      send({ to: email, subject: 'Owl news, and how to stop it', link, headers })
      return 'The first newsletter is in your mail.'
    },

    async 'POST /unsubscribe/preview'({ link }) {
      await unsubscribes.check(link)
      return 'Stop the newsletter?'
    },

    'POST /unsubscribe': ({ link }) => stopMail(link),

    'POST /unsubscribe?'({ request, form }) {
      if (form.get('List-Unsubscribe') !== 'One-Click')
        throw new Refusal('Expected List-Unsubscribe=One-Click.')
      return stopMail(linkOf(request.url))
    },

    // A scanner may fetch the address, and an older mail app opens it. Both get the page with its button.
    'GET /unsubscribe?': ({ request }) => Response.redirect(linkOf(request.url), 303),
  }
}
