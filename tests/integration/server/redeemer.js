// One of several servers that share a ledger. It redeems each list of links that it is sent, and sends the verdicts.
import { codeOf } from '../../support/platform.js'
import { CLIENTS, loginsWith } from './clients.js'

const [name, address, publicKeys] = process.argv.slice(2)
const { ledger } = await CLIENTS[name](address)
const IN_FLIGHT = 32

let faults = []
let held = []
const lost = () => Promise.reject(new Error('the connection was cut'))
const hold = (send) => new Promise((resolve) => held.push(() => resolve(send().catch(() => false))))

/** What a proxy does to a server's connection, for a ledger that has none. */
const FAULTS = {
  'cut before': lost,
  'cut after': (send) => send().then(lost),
  late: (send) => hold(send) && lost(),
  stall: hold,
}

function claim(...given) {
  const send = () => ledger.claim(...given)
  const fault = faults.pop()
  return fault ? FAULTS[fault](send) : send()
}

const ISSUERS = {
  hurried: loginsWith({ publicKeys, expiresIn: '1h', ledger: { ...ledger, claim }, ledgerTimeout: 0.3 }),
  steady: loginsWith({ publicKeys, expiresIn: '1h', ledger: { ...ledger, claim } }),
  // It owes no use back, so it shows what any other process sees.
  patient: loginsWith({ publicKeys, expiresIn: '1h', ledger }),
}

/** A stalled ledger is sent all links at once, so that it costs one timeout and not many. */
async function redeemAll(issuer, links) {
  const verdicts = []
  let next = 0
  const caller = async () => {
    while (next < links.length) {
      const index = next++
      verdicts[index] = await codeOf(issuer.redeem(links[index]))
      if (verdicts[index] === 'LEDGER_FAILED') await Promise.all([caller(), caller(), caller()])
    }
  }
  await Promise.all(Array.from({ length: IN_FLIGHT }, caller))
  return verdicts
}

process.on('message', async (message) => {
  faults = message.faults ?? []
  for (const deliver of held) deliver()
  held = []
  process.send(await redeemAll(ISSUERS[message.issuer], message.links))
})
process.on('disconnect', () => process.exit())
process.send('ready')
