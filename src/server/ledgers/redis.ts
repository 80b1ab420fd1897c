import { invalidOption } from '../../base/options.js'
import { toSeconds } from '../../base/time.js'
import { CLOCK_MARGIN, type Ledger } from '../ledger.js'
import { checkNames } from '../settings.js'

type Reply = Promise<unknown>

/**
 * A client of ioredis or of node-redis, for one server, a Cluster or Sentinel.
 *
 * @example
 * const ledgerOn = (client: RedisClient) => redisLedger(client)
 */
export type RedisClient =
  | { call(command: string, ...args: string[]): Reply }
  | { sendCommand(args: string[]): Reply }
  | { getSlotMaster: unknown; sendCommand(key: string, isReadonly: boolean, args: string[]): Reply }
  | { getSentinelNode: unknown; sendCommand(isReadonly: boolean, args: string[]): Reply }

type Send = (command: string, key: string, ...args: string[]) => Reply

/** What the clients tell of themselves: ioredis its `status`, and node-redis the others. */
interface ClientState {
  status?: string
  isReady?: boolean
  _keyPrefix?: unknown
}

/**
 * Commands are sent as words, since the clients' `set` methods each ignore the other's way of saying NX.
 * None is called read-only, which would let a replica that lags answer it.
 */
function senderOf(client: RedisClient): Send {
  if (typeof client === 'object' && client) {
    // First, because ioredis has a `sendCommand` of another kind.
    if ('call' in client) return (command, ...args) => client.call(command, ...args)
    if ('getSlotMaster' in client) return (...words) => client.sendCommand(words[1], false, words)
    if ('getSentinelNode' in client) return (...words) => client.sendCommand(false, words)
    if ('sendCommand' in client) return (...words) => client.sendCommand(words)
  }
  invalidOption('redisLedger takes a client of node-redis or ioredis')
}

/** A user whose ACL has only the keys under the client's prefix has never written any other. */
function nothingIfForbidden(error: unknown): null {
  if (error instanceof Error && error.message.startsWith('NOPERM')) return null
  throw error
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
  const state = client as ClientState
  // ioredis adds its `keyPrefix` to a command in words, and node-redis does not.
  const clientPrefix = String(state._keyPrefix ?? '')
  const keyOf = (id: string): string => clientPrefix + prefix + id
  let probe: Reply | undefined

  /** Version 0.2 wrote its keys without node-redis's `keyPrefix`. Those links stay used. */
  const getUnprefixed = (id: string): Reply => send('GET', prefix + id).catch(nothingIfForbidden)

  async function claimantOf(id: string): Promise<string | undefined> {
    const reply = (await send('GET', keyOf(id))) ?? (clientPrefix ? await getUnprefixed(id) : null)
    return reply === null ? undefined : String(reply)
  }

  return {
    async claim(id, expiresAt, claimant) {
      if (clientPrefix && (await getUnprefixed(id)) !== null) return false
      // The key gets a duration and not a time, so that Redis's own clock does not matter.
      const seconds = Math.max(toSeconds(expiresAt) - toSeconds(), 0) + CLOCK_MARGIN
      const reply = await send('SET', keyOf(id), claimant ?? '1', 'NX', 'PX', `${Math.ceil(seconds * 1000)}`)
      // A client sends a command again if its connection broke before the answer came.
      if (reply === null) return claimant !== undefined && (await claimantOf(id)) === claimant
      if (String(reply) === 'OK') return true
      throw new Error('Redis answered SET with neither OK nor nil')
    },
    areClaimed: (ids) => Promise.all(ids.map(async (id) => (await claimantOf(id)) !== undefined)),
    // A read waits in the offline queue in place of the claims, which would use links up long after they failed.
    whenReachable() {
      if (state.isReady !== false && (state.status ?? 'ready') === 'ready') return undefined
      probe ??= send('GET', keyOf('')).finally(() => {
        probe = undefined
      })
      return probe
    },
  }
}
