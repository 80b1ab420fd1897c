// Runs in workerd. It prints what each step gave.
import { defineParams, integer } from 'hpurl/schema'
import { createIssuer, memoryLedger } from 'hpurl/server'
import { diagnose, toJwks } from 'hpurl/sign'
import { codeOf } from '../../support/platform.js'

// At the top level, where a Worker may use neither timers nor random values.
const settings = {
  url: 'https://app.example/login',
  params: defineParams({ user: integer() }),
  privateKey: GIVEN.privateKey,
}
const logins = createIssuer({ ...settings, ledger: memoryLedger() })
const resets = createIssuer({ ...settings, secret: GIVEN.secret, boundTo: (_, hash) => hash })
const stuck = createIssuer({
  ...settings,
  ledger: { claim: () => new Promise(() => {}) },
  ledgerTimeout: 0.05,
})

export default {
  async test() {
    const link = await logins.issue({ user: 8 })
    const result = {
      link,
      values: (await logins.redeem(GIVEN.link)).values,
      again: await codeOf(logins.redeem(GIVEN.link)),
      forged: await codeOf(logins.redeem(link.replace('user=8', 'user=1'))),
      bound: await codeOf(resets.check(GIVEN.reset, { context: 'hàsh' })),
      changed: await codeOf(resets.check(GIVEN.reset, { context: 'other' })),
      stuck: await codeOf(stuck.redeem(link)),
      repaired: (await diagnose(`${link}.`, await toJwks(GIVEN.publicKey))).repaired,
    }
    console.log(`RESULT ${JSON.stringify(result)}`)
  },
}
