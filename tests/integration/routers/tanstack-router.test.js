import { describe } from 'vitest'
import { runViteAppWithSettings } from './apps.js'
import { TANSTACK_ROUTER } from './examples.js'
import { scenarios } from './scenarios.js'

const withSettings = runViteAppWithSettings('tanstack-router')

describe.each(['history', 'hash'])('%s mode', (mode) => {
  scenarios({ ...withSettings({ mode }), ...TANSTACK_ROUTER })
})
