import { setImmediate as nextTurn } from 'node:timers/promises'
import { generateKeyPair, sign, verify } from 'hpurl/sign'
import { beforeEach, expect, test } from 'vitest'
import { hereOrInPool } from '../../dist/sign/threads-node.js'

const place = () =>
  hereOrInPool(
    () => 'here',
    (done) => setImmediate(done, null, 'pool'),
  )
beforeEach(() => nextTurn())

test('calls that come one at a time stay on this thread, but let the event loop turn', async () => {
  const places = []
  for (let count = 0; count < 66; count++) places.push(await place())
  expect(places).toEqual([...Array(64).fill('here'), 'pool', 'here'])
})

test('calls that overlap go to the pool', async () => {
  expect(await Promise.all([place(), place()])).toEqual(['pool', 'pool'])
})

test('so do those of requests that queue in one turn of the event loop', async () => {
  const requests = [1, 2, 3].map(() => nextTurn().then(place))
  expect(await Promise.all(requests)).toEqual(['here', 'pool', 'pool'])
})

test('a job that fails is no longer counted', async () => {
  await expect(hereOrInPool(() => JSON.parse('{'))).rejects.toThrow(SyntaxError)
  expect(await place()).toBe('here')
})

test('sign and verify leave the thread when calls overlap', async () => {
  const { privateKey, publicKey } = await generateKeyPair()
  const signLink = () => sign('https://a.example/#?a=1', privateKey)
  const link = await signLink()
  for (const work of [signLink, () => verify(link, publicKey)]) {
    let hasYielded = false
    await nextTurn()
    process.nextTick(() => {
      hasYielded = true
    })
    await Promise.all(Array.from({ length: 8 }, work))
    expect(hasYielded).toBe(true)
  }
})
