// The password reset: every link dies once the password or the address changes.
import { defineParams, integer } from 'hpurl/schema'
import { createIssuer } from 'hpurl/server'
import { Refusal } from '../../refusal.js'
import { changeUser, emailIn, hashPassword, userWith } from '../users.js'
import { statusIfUsable } from './preview.js'

export function reset({ origin, keys, database, send }) {
  const resets = createIssuer({
    url: `${origin}/reset`,
    purpose: 'reset',
    params: defineParams({ user: integer() }),
    required: ['user'],
    ...keys,
    ledger: database.ledger,
    expiresIn: '1h',
    boundTo(values, records = database) {
      const user = records.get('user', values.user)
      return user && [user.passwordHash, user.email]
    },
  })

  return {
    async 'POST /reset/ask'({ form }) {
      const user = userWith(database, emailIn(form))
      if (user)
        send({ to: user.email, subject: 'Set a new password', link: await resets.issue({ user: user.id }) })
      // The same words for any address, so that they do not tell who has an account.
      return 'If that address has an account, a link is on its way.'
    },

    async 'POST /reset/preview'({ link }) {
      const { values } = await statusIfUsable(resets, link)
      return `Choose a new password for ${database.get('user', values.user).email}.`
    },

    async 'POST /reset'({ form, link }) {
      const password = `${form.get('password') ?? ''}`
      if (password.length < 8) throw new Refusal('Choose a password of 8 characters or more.')
      const passwordHash = await hashPassword(password)
      return database.transaction(async (records) => {
        const { values } = await resets.redeem(link, { ledger: records.ledger, context: records })
        changeUser(records, values.user, { passwordHash })
        return 'Your password is changed.'
      })
    },
  }
}
