import { onFrameParams, replyToParent } from 'hpurl/frames'
import { settings } from './settings.js'

// From the widget's own server. An origin taken from the fragment would let any page receive the answers.
const { hosts } = await (await fetch('origins')).json()

// A reply reaches only a parent of the origin that it names. The referrer just spares the others' warnings.
const mayBeParent = (host) => !document.referrer || new URL(document.referrer).origin === host

onFrameParams(
  ({ label, percent }) => {
    document.getElementById('label').textContent = label
    document.getElementById('meter').value = percent
    for (const host of hosts.filter(mayBeParent)) replyToParent({ shown: `${label}: ${percent}%` }, host)
  },
  { view: settings },
)
