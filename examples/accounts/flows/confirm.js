// Confirming a new address: only the link for the latest request works.
import { defineParams, integer, string } from 'hpurl/schema'
import { createIssuer } from 'hpurl/server'
import { Refusal } from '../../refusal.js'
import { changeUser, emailIn, requireVisitor, userWith } from '../users.js'
import { statusIfUsable } from './preview.js'

export function confirm({ origin, keys, database, send }) {
  const confirmations = createIssuer({
    url: `${origin}/confirm`,
    purpose: 'confirm',
    params: defineParams({ user: integer(), email: string() }),
    required: ['user', 'email'],
    ...keys,
    ledger: database.ledger,
    expiresIn: '1d',
    // With the password among these, a reset also cancels a change that an intruder has started.
    boundTo(values, records = database) {
      const user = records.get('user', values.user)
      return user && [user.email, user.newEmail, user.passwordHash]
    },
  })

  return {
    async 'POST /confirm/ask'({ request, form }) {
      const [{ id }, email] = [requireVisitor(database, request), emailIn(form)]
      const link = await database.transaction((records) => {
        changeUser(records, id, { newEmail: email })
        return confirmations.issue({ user: id, email }, { context: records })
      })
      send({ to: email, subject: 'Confirm your new address', link })
      return `Look in the mail for ${email}.`
    },

    'POST /confirm/preview': async ({ link }) =>
      `Use ${(await statusIfUsable(confirmations, link)).values.email} from now on?`,

    'POST /confirm': ({ link }) =>
      database.transaction(async (records) => {
        const { values } = await confirmations.redeem(link, { ledger: records.ledger, context: records })
        // The rollback gives the link's use back.
        if (userWith(records, values.email)) throw new Refusal('That address has an account already.')
        changeUser(records, values.user, { email: values.email, newEmail: '' })
        return `Your address is now ${values.email}.`
      }),
  }
}
