// How time and memory grow with the input. Each measurement has a process of its own, which runs this file.
import { execFileSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { GCProfiler, getHeapStatistics } from 'node:v8'
import { median } from './measure.js'
import { SHAPES } from './shapes.js'

const SELF = fileURLToPath(import.meta.url)
/** Enough for several rounds of all but the slowest shape. */
const MILLISECONDS_A_SHAPE = 15_000

async function costOf(work, runs) {
  const collector = new GCProfiler()
  const heapBefore = getHeapStatistics().used_heap_size
  collector.start()
  const start = performance.now()
  for (let run = 0; run < runs; run++) await work()
  const time = performance.now() - start
  const { statistics } = collector.stop()
  const total = (part) => statistics.reduce((sum, collection) => sum + part(collection), 0)
  const freed = total(
    ({ beforeGC, afterGC }) => beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize,
  )
  return {
    time: time / runs,
    ownTime: (time - total(({ cost }) => cost / 1000)) / runs,
    allocated: (getHeapStatistics().used_heap_size - heapBefore + freed) / runs,
  }
}

const MEASURES = {
  /** The small input runs ten times, so that both sides do the same amount of work. */
  async growth(prepare) {
    const [small, large] = [await prepare(1), await prepare(10)]
    await costOf(small, 2)
    const rounds = []
    do rounds.push([await costOf(small, 10), await costOf(large, 1)])
    while (rounds.length < 5 && performance.now() < MILLISECONDS_A_SHAPE)
    const ratioOf = (part) => median(rounds.map(([once, tenfold]) => tenfold[part] / once[part]))
    return {
      ratios: ['time', 'ownTime', 'allocated'].map(ratioOf),
      milliseconds: median(rounds.map(([, tenfold]) => tenfold.time)),
    }
  },

  async peak(prepare) {
    await (await prepare(10))()
    return { megabytes: (process.resourceUsage().maxRSS * 1024) / 1e6 }
  },
}

const apart = (measure, shape) => JSON.parse(execFileSync(process.execPath, [SELF, measure, shape]))

export const scaling = () =>
  Object.keys(SHAPES).map((work) => ({ work, ...apart('growth', work), ...apart('peak', work) }))

if (process.argv[1] === SELF) {
  const [measure, shape] = process.argv.slice(2)
  console.log(JSON.stringify(await MEASURES[measure](SHAPES[shape])))
}
