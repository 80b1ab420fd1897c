// The page that a mailed link opens. It has a #status, a #retry button, and an #offer with the form that uses the link.
import { takeLink } from 'hpurl/store'

const NO_LINK = 'Open the link in your mail. If you just did, copy all of it and try again.'

/**
 * `preview(link)` says what the link is for, and `use(link)` uses it. Each gives `{ status, text }`.
 * Only a click uses a link: mail scanners open links, and run their scripts.
 */
export function offerLink({ preview, use }) {
  const [status, retry, offer] = ['status', 'retry', 'offer'].map((id) => document.getElementById(id))
  const form = offer.querySelector('form')
  const button = form.querySelector('button')
  const outcomeKey = `outcome of ${location.pathname}`
  let link

  function show(text, control) {
    status.textContent = text
    offer.hidden = control !== form
    retry.hidden = control !== retry
  }

  async function showPreview() {
    const asked = link
    show('Checking the link…')
    const answer = await preview(asked)
    if (asked !== link) return
    if (answer.status === 200) show(answer.text, form)
    else show(answer.text, answer.status >= 500 && retry)
  }

  function open() {
    if (!location.hash.includes('=')) return show(sessionStorage.getItem(outcomeKey) ?? NO_LINK)
    sessionStorage.removeItem(outcomeKey)
    // The link is a credential, and should not stay in the address bar or in history.
    link = takeLink()
    showPreview()
  }

  form.onsubmit = async (event) => {
    event.preventDefault()
    // The second click of a double click would find the link used.
    button.disabled = true
    const answer = await use(link)
    button.disabled = false
    const mayTryAgain = answer.status === 400 || answer.status >= 500
    show(answer.text, mayTryAgain && form)
    // A reload finds no link, and says this again.
    if (!mayTryAgain) sessionStorage.setItem(outcomeKey, answer.text)
  }
  retry.onclick = showPreview
  addEventListener('hashchange', open)
  open()
}
