import { verify } from 'hpurl/sign'
import { offerLink } from '../link-page.js'
import { post } from '../post.js'
import { refusalOf } from '../refusal.js'
import { invitation } from './invitation.js'

/** This page's check protects the visitor. The server trusts only its own. */
async function preview(link) {
  try {
    const publicKey = await (await fetch('public-key')).text()
    const verified = await verify(link, publicKey, { origin: location.origin, path: location.pathname })
    const { team, role } = invitation.read(verified)
    return { status: 200, text: `You are invited to ${team} as ${role}.` }
  } catch (error) {
    return refusalOf(error)
  }
}

offerLink({ preview, use: (link) => post('members', link) })
