import * as fragments from 'hpurl/fragments'
import { expect, test } from 'vitest'
import { codeOf } from '../support/platform.js'

// `formatTop` takes no argument.
const functions = Object.entries(fragments).filter(([name]) => name !== 'formatTop')

test.each(functions)('%s refuses an argument of the wrong type', async (_, call) => {
  for (const wrong of [undefined, null, 7])
    expect(await codeOf(() => call(wrong))).toMatch(/^INVALID_(VALUE|LINK)$/)
})
