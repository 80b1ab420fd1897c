import { offerLink } from '../../link-page.js'
import { post } from '../../post.js'

const TITLES = {
  '/login': 'Sign in',
  '/reset': 'Set the password',
  '/confirm': 'Confirm the address',
  '/join': 'Join the team',
  '/unsubscribe': 'Unsubscribe',
  '/download': 'Download',
}
const { pathname } = location
const form = document.querySelector('form')

for (const element of document.querySelectorAll('title, h1, form button'))
  element.textContent = TITLES[pathname]
document.getElementById('password').hidden = pathname !== '/reset'

const preview = (link) => post(`${pathname}/preview`, new URLSearchParams({ link }))

function use(link) {
  form.elements.link.value = link
  return post(pathname, new URLSearchParams(new FormData(form)))
}

/** The browser posts the form itself, and so streams the file to disk. A refusal would replace the page, so ask first. */
async function download(link) {
  const answer = await preview(link)
  if (answer.status !== 200) return answer
  form.elements.link.value = link
  form.submit()
  return { status: 200, text: 'Your download has started.' }
}

offerLink({ preview, use: pathname === '/download' ? download : use })
