import { memoryLedger, testLedger } from 'hpurl/server'
import { expect, test } from 'vitest'

test('the memory ledger keeps the contract, also with only claim', async () => {
  expect(await testLedger(memoryLedger())).toHaveLength(9)
  const { claim } = memoryLedger()
  expect(await testLedger({ claim: (id, expiresAt) => claim(id, expiresAt) })).toHaveLength(5)
})

const withIds = (change) => (ledger) => ({ claim: (id, until) => ledger.claim(change(id), until) })

test.each([
  ['says yes to all', () => ({ claim: async () => true }), 'true once'],
  [
    'answers 1 and 0',
    ({ claim }) => ({ claim: async (...given) => +(await claim(...given)) }),
    'got [1,0,0]',
  ],
  [
    'reads and then writes',
    ({ claim, areClaimed }) => ({
      claim: async (id, until) => !(await areClaimed([id]))[0] && claim(id, until).then(() => true),
    }),
    'one wins',
  ],
  ['ignores case', withIds((id) => id.toLowerCase()), 'differ in case'],
  ['cuts ids short', withIds((id) => id.slice(0, 42)), 'at their end'],
  ['chokes on a quote', withIds((id) => JSON.parse(`"${id}"`)), 'only text: it failed'],
  [
    'forgets the claimant',
    (ledger) => ({ ...ledger, claim: (id, until) => ledger.claim(id, until) }),
    'true again',
  ],
  [
    'answers in another order',
    (ledger) => ({ ...ledger, areClaimed: (ids) => ledger.areClaimed(ids.toSorted()) }),
    'in order',
  ],
])('a ledger that %s is found out', async (_, breakIt, words) => {
  await expect(testLedger(breakIt(memoryLedger()))).rejects.toMatchObject({
    code: 'LEDGER_FAILED',
    message: expect.stringContaining(words),
  })
})
