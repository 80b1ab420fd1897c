export { type FrameOptions, onFrameParams, replyToParent } from './child.js'
export { onFrameReply, sendToFrame } from './parent.js'
