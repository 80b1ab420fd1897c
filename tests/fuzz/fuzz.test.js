import { expect, test } from 'vitest'
import { fuzz } from './fuzz.js'
import { TARGETS } from './targets.js'

test.each(Object.keys(TARGETS))('%s: only HpurlError', async (name) => {
  expect(await fuzz(name, 1, name.startsWith('pdf') ? 100 : 600)).toBeUndefined()
})
