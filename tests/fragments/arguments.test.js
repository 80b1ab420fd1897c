import * as fragments from 'hpurl/fragments'
import { expect, test } from 'vitest'
import { codeOf } from '../support/platform.js'

// `formatTop` takes no argument.
const names = Object.keys(fragments).filter((name) => name !== 'formatTop')

test.each(names)('%s refuses an argument of the wrong type', async (name) => {
  for (const wrong of [undefined, null, 7])
    expect(await codeOf(() => fragments[name](wrong))).toMatch(/^INVALID_(VALUE|LINK)$/)
})
