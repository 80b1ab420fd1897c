export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1]

// Each contender gets its own copy of the loop, so that none inherits another's type feedback.
const AsyncFunction = (async () => {}).constructor
const loopFor = (name, awaited) =>
  new AsyncFunction(
    'work',
    'inputs',
    'count',
    `// ${name} ${Math.random()}
    let kept
    const start = performance.now()
    for (let i = 0; i < count; i++) kept = ${awaited ? 'await' : ''} work(inputs[i % inputs.length])
    globalThis.kept = kept
    return performance.now() - start`,
  )

/** Median nanoseconds a call for each contender. They take turns, so all meet the same machine. */
export async function race(contenders, inputs, { rounds = 41, sliceMs = 5, warmUp = 8000 } = {}) {
  const runners = []
  for (const [name, work] of Object.entries(contenders)) {
    const loop = loopFor(name, work(inputs[0]) instanceof Promise)
    // Until V8 has optimised it, as it has in a server or a long list.
    await loop(work, inputs, warmUp)
    let count = 1
    while ((await loop(work, inputs, count)) < sliceMs) count *= 2
    runners.push({ name, times: [], run: async () => ((await loop(work, inputs, count)) * 1e6) / count })
  }
  for (let round = 0; round < rounds; round++) {
    for (const runner of round % 2 ? runners : runners.toReversed()) runner.times.push(await runner.run())
  }
  // The machine's speed changes between rounds, so each time counts as a share of its own round.
  const totals = runners[0].times.map((_, round) => runners.reduce((sum, { times }) => sum + times[round], 0))
  const shareOf = (times) => median(times.map((time, round) => time / totals[round]))
  return Object.fromEntries(runners.map(({ name, times }) => [name, shareOf(times) * median(totals)]))
}

/** Contenders that give different answers are not doing the same work. */
export function checkAgreement(contenders, inputs) {
  const answers = Object.values(contenders).map((work) => JSON.stringify(inputs.map((input) => work(input))))
  if (new Set(answers).size > 1)
    throw new Error(`${Object.keys(contenders).join(', ')} disagree on ${inputs[0]}`)
}
