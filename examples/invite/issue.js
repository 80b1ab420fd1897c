const $ = (id) => document.getElementById(id)

$('invite').onsubmit = async (event) => {
  event.preventDefault()
  const body = JSON.stringify({ team: $('team').value, role: $('role').value })
  const link = await (await fetch('invitations', { method: 'POST', body })).text()
  Object.assign($('link'), { href: link, textContent: link, hidden: false })
}
