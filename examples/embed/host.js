import { onFrameReply, sendToFrame } from 'hpurl/frames'
import { settings } from './settings.js'

const $ = (id) => document.getElementById(id)
const { widget } = await (await fetch('origins')).json()
$('widget').src = `${widget}/widget.html`

onFrameReply($('widget'), ({ shown }) => {
  $('reply').textContent = `The widget shows ${shown}.`
})

const send = () =>
  sendToFrame(
    $('widget'),
    { label: $('label').value, percent: $('percent').valueAsNumber },
    { view: settings },
  )
$('settings').oninput = send
$('settings').onsubmit = (event) => event.preventDefault()
// The widget has not loaded yet; the message waits for it.
send()
