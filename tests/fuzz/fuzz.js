import { mutate, randomFrom } from './mutate.js'
import { TARGETS } from './targets.js'

/** Whether the product took the input. Throws if it was wrong to refuse, or gave a wrong result. */
async function tryInput({ run, check, isSound }, input) {
  let result
  try {
    result = await run(input)
  } catch (error) {
    if (error?.name !== 'HpurlError') throw error
  }
  if (result === undefined) {
    if (await isSound?.(input)) throw new Error('A sound input was refused')
    return false
  }
  await check(result, input)
  return true
}

/** Runs one target on its samples and on `count` mutants. Gives the first failure, and how many mutants were taken. */
export async function fuzz(name, seed, count, onInput = () => {}) {
  const target = TARGETS[name]
  const random = randomFrom(seed)
  const mutants = Array.from({ length: count }, () => mutate(target.samples, random))
  let taken = 0
  for (const input of [...target.samples, ...mutants]) {
    onInput(input)
    try {
      const isTaken = await tryInput(target, input)
      if (!target.samples.includes(input)) taken += isTaken
      else if (!isTaken) throw new Error('A sample was refused')
    } catch (error) {
      return { taken, failure: { name, seed, input, error: error?.stack ?? error } }
    }
  }
  return { taken }
}
