import { defineParams, integer } from 'hpurl/schema'
import { createIssuer, postgresLedger, redisLedger } from 'hpurl/server'
import Redis from 'ioredis'
import pg from 'pg'
import { createClient } from 'redis'

// The tests kill the servers, and a client that has no listener for that ends the process.
const ignore = () => {}

/** Each connects to a server, and gives a ledger on it. */
export const CLIENTS = {
  async 'node-redis'(url) {
    const client = await createClient({ url }).on('error', ignore).connect()
    return { client, ledger: redisLedger(client), close: () => client.destroy() }
  },
  async ioredis(url) {
    const client = new Redis(url).on('error', ignore)
    return { client, ledger: redisLedger(client), close: () => client.disconnect() }
  },
  async pg(url) {
    const client = new pg.Pool({ connectionString: url, max: 5 }).on('error', ignore)
    return { client, ledger: postgresLedger(client), close: () => client.end() }
  },
}

export const loginsWith = (options) =>
  createIssuer({
    url: 'https://app.example/login',
    params: defineParams({ user: integer() }),
    ledgerTimeout: 60,
    ...options,
  })
