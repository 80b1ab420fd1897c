import { takeLink } from 'hpurl/store'

const [status, confirm] = ['status', 'confirm'].map((id) => document.getElementById(id))

function offerSignIn() {
  confirm.hidden = !location.hash
  status.textContent = location.hash ? 'One more click.' : 'Open the link in your mail.'
  // The link is a credential, and should not stay in the address bar or in history.
  const link = takeLink()
  // Only on a click: mail scanners open links and run their scripts.
  confirm.onclick = async () => {
    const response = await fetch('sessions', { method: 'POST', body: link })
    status.textContent = await response.text()
    confirm.hidden = response.status !== 503
  }
}

addEventListener('hashchange', offerSignIn)
offerSignIn()
