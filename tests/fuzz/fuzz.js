import { mutate, randomFrom } from './mutate.js'
import { TARGETS } from './targets.js'

/** Runs one target on `count` mutants, and gives the first that breaks it. */
export async function fuzz(name, seed, count, onInput = () => {}) {
  const [samples, check] = TARGETS[name]
  const random = randomFrom(seed)
  for (let run = 0; run < count; run++) {
    const input = mutate(samples, random)
    onInput(input)
    try {
      await check(input)
    } catch (error) {
      if (error?.name !== 'HpurlError') return { name, seed, input, error: error?.stack ?? error }
    }
  }
  return undefined
}
