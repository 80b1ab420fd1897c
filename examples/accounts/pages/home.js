import { post } from '../../post.js'

const $ = (id) => document.getElementById(id)
const read = async (path) => (await fetch(path)).json()
const element = (name, properties) => Object.assign(document.createElement(name), properties)

function itemOf({ to, subject, link, headers = {} }) {
  const item = element('li', { textContent: `To ${to}: ` })
  const lines = Object.entries(headers).map(([name, value]) =>
    element('div', { textContent: `${name}: ${value}` }),
  )
  item.append(element('a', { href: link, textContent: subject }), ...lines)
  return item
}

async function refresh() {
  const [{ email, teams, isSubscribed }, outbox] = await Promise.all([read('me'), read('outbox')])
  $('account').textContent = email
    ? `Signed in as ${email}. Teams joined: ${teams.length}. Newsletter: ${isSubscribed ? 'on' : 'off'}.`
    : 'You are not signed in.'
  $('guest').hidden = Boolean(email)
  $('member').hidden = !email
  $('outbox').replaceChildren(...outbox.map(itemOf))
}

addEventListener('submit', async (event) => {
  event.preventDefault()
  const { target: form, submitter } = event
  $('status').textContent = ''
  const { status, text } = await post(submitter.formAction, new URLSearchParams(new FormData(form)))
  if (status === 200) await refresh()
  $('status').textContent = text
})
addEventListener('pageshow', refresh)
