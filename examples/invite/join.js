import { verify } from 'hpurl/sign'
import { takeLink } from 'hpurl/store'
import { invitation } from './invitation.js'

const [status, accept] = ['status', 'accept'].map((id) => document.getElementById(id))

async function check() {
  // First of all: the link is a credential, and should not stay in the address bar or in history.
  const link = takeLink()
  accept.hidden = true
  try {
    const publicKey = await (await fetch('public-key')).text()
    const { team, role } = invitation.read(
      await verify(link, publicKey, { origin: location.origin, path: location.pathname }),
    )
    status.textContent = `You are invited to ${team} as ${role}.`
    accept.hidden = false
  } catch (error) {
    status.textContent = `This link is no good. ${error.message}.`
  }
  // This page's check protects the visitor. The server trusts only its own.
  accept.onclick = async () => {
    accept.hidden = true
    status.textContent = await (await fetch('members', { method: 'POST', body: link })).text()
  }
}

addEventListener('hashchange', check)
check()
