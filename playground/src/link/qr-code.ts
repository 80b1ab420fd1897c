import { encode } from 'uqr'
import { byId, element } from '../dom.js'
import { isIncomplete } from '../state/secrets.js'
import { current, onState } from '../state/state.js'
import { unwrapped } from './unwrapped.js'

const SVG = 'http://www.w3.org/2000/svg'
/** What the largest QR code holds, at the lowest error correction. */
const QR_BYTES = 2953
/** A camera needs a few pixels for each square. */
const PIXELS_PER_SQUARE = 4

function qrCode(link: string): Element {
  const bytes = new TextEncoder().encode(link).length
  if (bytes === 0) return element('p', { className: 'note' }, 'There is no link to show yet.')
  if (isIncomplete(link))
    return element('p', { className: 'note bad' }, 'A part of the link is missing. Paste it again first.')
  if (bytes > QR_BYTES) {
    return element(
      'p',
      { className: 'note bad' },
      `Too long for a QR code: the link has ${bytes} bytes, and a code holds ${QR_BYTES}.`,
    )
  }
  const { size, data } = encode(link, { ecc: 'L', border: 4 })
  const [svg, path] = [document.createElementNS(SVG, 'svg'), document.createElementNS(SVG, 'path')]
  path.setAttribute(
    'd',
    data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ''))).join(''),
  )
  const attributes = {
    viewBox: `0 0 ${size} ${size}`,
    role: 'img',
    'aria-label': 'The link as a QR code',
    'shape-rendering': 'crispEdges',
  }
  for (const [name, value] of Object.entries(attributes)) svg.setAttribute(name, value)
  svg.style.setProperty('--least-width', `${size * PIXELS_PER_SQUARE}px`)
  svg.append(path)
  return svg
}

export function setUpQrCode(): void {
  const box = byId('qr')
  const draw = (): void =>
    box.replaceChildren(box.hidden ? '' : qrCode(unwrapped(current().link).toWellFormed()))
  byId('show-qr').onclick = () => {
    box.hidden = !box.hidden
    byId('show-qr').ariaExpanded = `${!box.hidden}`
    draw()
  }
  onState(draw)
}
