// npm run fuzz [-- SECONDS [SEED]]. The work runs in a worker, so that this thread can notice a hang.
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads'

const HANG_SECONDS = 20
const ROUND = 200

async function work({ seconds, seed }) {
  const [{ fuzz }, { TARGETS }] = await Promise.all([import('./fuzz.js'), import('./targets.js')])
  const names = new Set(Object.keys(TARGETS))
  for (let round = 0, end = Date.now() + seconds * 1000; Date.now() < end && names.size; round++) {
    for (const name of names) {
      const { failure } = await fuzz(name, seed + round, ROUND, (input) =>
        parentPort.postMessage({ name, input }),
      )
      if (failure && names.delete(name)) parentPort.postMessage({ failure })
    }
  }
}

function watch() {
  const [seconds = 180, seed = Date.now() % 1e9] = process.argv.slice(2).map(Number)
  console.log(`Fuzzing for ${seconds} s from seed ${seed}`)
  let [last, inputs, failures] = [undefined, 0, 0]
  const watchdog = setTimeout(() => {
    console.error('Hang:', last)
    process.exit(1)
  }, HANG_SECONDS * 1000)
  new Worker(new URL(import.meta.url), { workerData: { seconds, seed } })
    .on('message', (message) => {
      watchdog.refresh()
      last = message
      if (message.failure) console.error(++failures, message.failure)
      else inputs++
    })
    .on('exit', (status) => {
      clearTimeout(watchdog)
      console.log(`${inputs} inputs, ${failures} failures`)
      process.exitCode = failures ? 1 : status
    })
}

if (isMainThread) watch()
else await work(workerData)
