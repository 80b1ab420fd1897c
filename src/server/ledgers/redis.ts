import { invalidOption } from '../../base/options.js'
import { toSeconds } from '../../base/time.js'
import { CLOCK_MARGIN, type Ledger } from '../ledger.js'
import { checkNames } from '../settings.js'

/**
 * A client of ioredis or of node-redis.
 *
 * @example
 * const ledgerOn = (client: RedisClient) => redisLedger(client)
 */
export type RedisClient =
  | { call(command: string, ...args: string[]): Promise<unknown> }
  | { sendCommand(args: string[]): Promise<unknown> }

/** Commands are sent as words. The clients' `set` methods each ignore the other's way of saying NX. */
function senderOf(client: RedisClient): (command: string, ...args: string[]) => Promise<unknown> {
  if (typeof client === 'object' && client) {
    // First, because ioredis has a `sendCommand` of another kind.
    if ('call' in client) return (command, ...args) => client.call(command, ...args)
    if ('sendCommand' in client) return (...words) => client.sendCommand(words)
  }
  invalidOption('redisLedger takes a client of node-redis or ioredis')
}

/**
 * A ledger for many servers, in Redis. Its keys start with `prefix`, and expire by themselves.
 *
 * @example
 * declare const client: RedisClient
 * const ledgerOf = () => redisLedger(client, { prefix: 'logins:' })
 */
export function redisLedger(client: RedisClient, options: { prefix?: string | undefined } = {}): Ledger {
  checkNames(options, ['prefix'])
  const { prefix = 'hpurl:used:' } = options
  const send = senderOf(client)
  return {
    async claim(id, expiresAt) {
      // A span and not a time, so that Redis's own clock does not matter.
      const seconds = Math.max(toSeconds(expiresAt) - toSeconds(), 0) + CLOCK_MARGIN
      const reply = await send('SET', prefix + id, '1', 'NX', 'PX', `${Math.ceil(seconds * 1000)}`)
      if (reply === null) return false
      if (String(reply) === 'OK') return true
      throw new Error('Redis answered SET with neither OK nor nil')
    },
  }
}
