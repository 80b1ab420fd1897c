import { onFrameParams, replyToParent } from 'hpurl/frames'
import { settings } from './settings.js'

// From the widget's own server. An origin taken from the fragment would let any page receive the answers.
const { host } = await (await fetch('origins')).json()

onFrameParams(
  ({ label, percent }) => {
    document.getElementById('label').textContent = label
    document.getElementById('meter').value = percent
    replyToParent({ shown: `${label}: ${percent}%` }, host)
  },
  { view: settings },
)
