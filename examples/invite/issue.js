import { post } from '../post.js'

const $ = (id) => document.getElementById(id)

$('invite').onsubmit = async (event) => {
  event.preventDefault()
  const body = new URLSearchParams({ team: $('team').value, role: $('role').value })
  const { status, text } = await post('invitations', body)
  $('problem').textContent = status === 200 ? '' : text
  $('link').hidden = status !== 200
  if (status === 200) Object.assign($('link'), { href: text, textContent: text })
}
