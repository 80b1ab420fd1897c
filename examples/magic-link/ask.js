const $ = (id) => document.getElementById(id)

$('ask').onsubmit = async (event) => {
  event.preventDefault()
  const link = await (await fetch('links', { method: 'POST', body: $('email').value })).text()
  Object.assign($('link'), { href: link, textContent: link })
  $('mail').hidden = false
}
