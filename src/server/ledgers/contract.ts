import { HpurlError, reasonOf } from '../../base/error.js'
import type { Ledger } from '../ledger.js'
import { checkLedger } from '../settings.js'

interface Trial {
  ledger: Ledger
  /** An id that no other trial uses, as long as a link's. */
  id: string
  /** A minute from now. */
  until: Date
}

/** Gives what the ledger answered, and what it should have. */
type Rule = (trial: Trial) => Promise<[actual: unknown, expected: unknown]>

const RACERS = 25

const claimEach = (trial: Trial, ids: string[]): Promise<boolean[]> =>
  Promise.all(ids.map((id) => trial.ledger.claim(id, trial.until)))

const RULES: Record<string, Rule> = {
  'claim gives true once, then false': async ({ ledger, id, until }) => [
    [await ledger.claim(id, until), await ledger.claim(id, until), await ledger.claim(id, until)],
    [true, false, false],
  ],

  'of claims that race, one wins': async ({ ledger, id, until }) => {
    const answers = await Promise.all(
      Array.from({ length: RACERS }, (_, racer) => ledger.claim(id, until, `racer-${racer}`)),
    )
    return [answers.filter(Boolean).length, 1]
  },

  'ids that differ in case, in punctuation or at their end are different ids': async (trial) => {
    const endings = ['', 'a', 'A', '_', '-', '+', '++', ':2', ':20', ':2+', ':1000:returned', ':revoked']
    const ids = endings.map((ending) => trial.id + ending)
    return [await claimEach(trial, ids), ids.map(() => true)]
  },

  'an id is only text': async (trial) => {
    const ids = [`'); --`, '"%*?', '\r\n$1 \\', 'é🦉'].map((text) => trial.id + text)
    return [
      [await claimEach(trial, ids), await claimEach(trial, ids)],
      [ids.map(() => true), ids.map(() => false)],
    ]
  },

  'an id is held while others come and expire': async (trial) => {
    const { ledger, id, until } = trial
    const distant = new Date(Date.now() + 40 * 86_400_000)
    const both = async (): Promise<boolean[]> => [
      await ledger.claim(id, until),
      await ledger.claim(`${id}-distant`, distant),
    ]
    const first = await both()
    for (let other = 0; other < RACERS; other++)
      await ledger.claim(`${id}-${other}`, new Date(Date.now() + 1000))
    return [
      [first, await both()],
      [
        [true, true],
        [false, false],
      ],
    ]
  },
}

const RULES_FOR_READERS: Record<string, Rule> = {
  'areClaimed answers for each id in order, and claims none': async ({ ledger, id, until }) => {
    const ids = [`${id}-3`, `${id}-1`, `${id}-2`]
    const before = await ledger.areClaimed?.(ids)
    const claims = [await ledger.claim(`${id}-2`, until), await ledger.claim(`${id}-3`, until, 'first')]
    return [
      [before, claims, await ledger.areClaimed?.(ids)],
      [
        [false, false, false],
        [true, true],
        [true, false, true],
      ],
    ]
  },

  'areClaimed takes the 2,001 ids of a link with 1,000 uses': async ({ ledger, id, until }) => {
    await ledger.claim(`${id}-2000`, until)
    const answers = await ledger.areClaimed?.(Array.from({ length: 2001 }, (_, index) => `${id}-${index}`))
    return [answers?.indexOf(true), 2000]
  },

  'the first claimant gets true again, and nobody else does': async ({ ledger, id, until }) => {
    const answers: boolean[] = []
    for (const claimant of ['first', 'second', 'first', 'second', undefined])
      answers.push(await ledger.claim(id, until, claimant))
    return [answers, [true, false, true, false, false]]
  },

  'copies of one claim that race all get true': async ({ ledger, id, until }) => {
    const answers = await Promise.all(Array.from({ length: RACERS }, () => ledger.claim(id, until, 'first')))
    return [answers.filter(Boolean).length, RACERS]
  },
}

async function breachOf(rule: Rule, ledger: Ledger): Promise<string | undefined> {
  const trial = { ledger, id: `trial-${crypto.randomUUID()}`, until: new Date(Date.now() + 60_000) }
  try {
    const [actual, expected] = (await rule(trial)).map((answer) => JSON.stringify(answer))
    return actual === expected ? undefined : `got ${actual}, not ${expected}`
  } catch (error) {
    return `it failed: ${reasonOf(error)}`
  }
}

/**
 * Runs the contract of a ledger on it, in any test runner. It gives the rules that held, or throws `LEDGER_FAILED`
 * with those that did not. It leaves about 60 ids behind, which start with `trial-` and expire.
 *
 * @example
 * const rules = await testLedger(memoryLedger())
 * rules.length // 9
 */
export async function testLedger(ledger: Ledger): Promise<string[]> {
  checkLedger(ledger ?? null)
  const rules = Object.entries(ledger.areClaimed ? { ...RULES, ...RULES_FOR_READERS } : RULES)
  const breaches: string[] = []
  for (const [name, rule] of rules) {
    const breach = await breachOf(rule, ledger)
    if (breach) breaches.push(`\n- ${name}: ${breach}`)
  }
  if (breaches.length)
    throw new HpurlError('LEDGER_FAILED', `The ledger breaks its contract:${breaches.join('')}`)
  return rules.map(([name]) => name)
}
