// The invitation: one link for five people, which its owner can withdraw.
import { defineParams, integer } from 'hpurl/schema'
import { createIssuer } from 'hpurl/server'
import { changeUser, requireVisitor } from '../users.js'
import { statusIfUsable } from './preview.js'

const SEATS = 5

export function join({ origin, keys, database, send }) {
  const invitations = createIssuer({
    url: `${origin}/join`,
    purpose: 'invitation',
    params: defineParams({ owner: integer() }),
    required: ['owner'],
    privateKey: keys.privateKey,
    ledger: database.ledger,
    expiresIn: '7d',
  })
  const teamOf = (owner) => `the team of ${database.get('user', owner).email}`

  /** An owner has one invitation at a time. */
  const replaceInvitation = (owner, link) =>
    database.transaction(async (records) => {
      const last = records.get('invitation', owner)?.link
      if (last) await invitations.revoke(last, { ledger: records.ledger })
      records.put('invitation', { id: owner, link })
    })

  return {
    async 'POST /join/ask'({ request }) {
      const { id, email } = requireVisitor(database, request)
      const link = await invitations.issue({ owner: id }, { uses: SEATS })
      await replaceInvitation(id, link)
      send({ to: email, subject: `An invitation for ${SEATS} people`, link })
      return 'Pass on the link in your mail.'
    },

    async 'POST /join/revoke'({ request }) {
      await replaceInvitation(requireVisitor(database, request).id, undefined)
      return 'Your invitation is withdrawn.'
    },

    async 'POST /join/preview'({ link }) {
      const { values, usesLeft } = await statusIfUsable(invitations, link)
      return `Join ${teamOf(values.owner)}? Seats left: ${usesLeft}.`
    },

    'POST /join': ({ request, link }) =>
      database.transaction(async (records) => {
        const { id, teams } = requireVisitor(records, request)
        const { owner } = (await invitations.check(link)).values
        // A ledger counts uses, not people, so a member must not take a second seat.
        if (id === owner || teams.includes(owner)) return `You are in ${teamOf(owner)} already.`
        await invitations.redeem(link, { ledger: records.ledger })
        changeUser(records, id, { teams: [...teams, owner] })
        return `Welcome to ${teamOf(owner)}.`
      }),
  }
}
