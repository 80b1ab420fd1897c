import { onFrameParams, onFrameReply, replyToParent, sendToFrame } from 'hpurl/frames'
import { expect, test } from 'vitest'
import { codeOf } from '../support/platform.js'

const listener = () => {}

test.each([
  ['INVALID_LINK', () => sendToFrame(null, {})],
  ['INVALID_LINK', () => sendToFrame({ src: 'https://a.example/' }, {})],
  ['INVALID_LINK', () => onFrameReply('#widget', listener)],
  ['INVALID_OPTION', () => onFrameReply(null)],
  ['INVALID_OPTION', () => onFrameParams()],
  ['INVALID_OPTION', () => onFrameParams(listener, (link) => link)],
  ['INVALID_OPTION', () => replyToParent({})],
  ['UNAVAILABLE', () => onFrameParams(listener)],
  ['UNAVAILABLE', () => replyToParent({}, 'https://a.example')],
])('without a page, a wrong call is %s (%#)', async (code, call) => {
  expect(await codeOf(call)).toBe(code)
})
