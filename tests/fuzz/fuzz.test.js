import { expect, test } from 'vitest'
import { fuzz } from './fuzz.js'
import { TARGETS } from './targets.js'

test.each(Object.keys(TARGETS))('%s: the property holds', async (name) => {
  const { failure, taken } = await fuzz(name, 1, name.startsWith('pdf') ? 40 : 250)
  expect(failure).toBeUndefined()
  expect(taken === 0).toBe(TARGETS[name].takesNoMutant === true)
})
