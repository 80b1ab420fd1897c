import { describe } from 'vitest'
import { runViteAppWithSettings } from './apps.js'
import { VUE_ROUTER } from './examples.js'
import { scenarios } from './scenarios.js'
import { typingInSafari } from './typing.js'

const withSettings = runViteAppWithSettings('vue-router')

describe.each(['history', 'hash'])('%s mode', (mode) => {
  scenarios({ ...withSettings({ mode }), ...VUE_ROUTER })
})

describe('in a new Safari', () => typingInSafari(withSettings()))
