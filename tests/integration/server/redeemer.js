// One of several servers that are sent the same link at the same moment.
import { once } from 'node:events'
import { codeOf } from '../../support/platform.js'
import { CLIENTS, loginsWith } from './clients.js'

const [name, url, publicKeys, count] = process.argv.slice(2)
const { ledger, close } = await CLIENTS[name](url)
const logins = loginsWith({ publicKeys, ledger })
process.send('ready')
const [link] = await once(process, 'message')
const verdicts = await Promise.all(Array.from({ length: count }, () => codeOf(logins.redeem(link))))
await close()
process.send(verdicts, () => process.disconnect())
