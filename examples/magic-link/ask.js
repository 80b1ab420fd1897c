import { post } from '../post.js'

const $ = (id) => document.getElementById(id)

$('ask').onsubmit = async (event) => {
  event.preventDefault()
  const { status, text } = await post('links', $('email').value)
  $('problem').textContent = status === 200 ? '' : text
  $('mail').hidden = status !== 200
  if (status === 200) Object.assign($('link'), { href: text, textContent: text })
}
