// The real clients fit the ledgers' types, and an issuer's values are those of its view.
import { defineParams, integer } from 'hpurl/schema'
import {
  createIssuer,
  type Issuer,
  type IssuerOptions,
  type Ledger,
  postgresLedger,
  redisLedger,
} from 'hpurl/server'
import { Cluster, Redis } from 'ioredis'
import { Client, Pool } from 'pg'
import postgres from 'postgres'
import { createClient, createClientPool, createCluster, createSentinel } from 'redis'

redisLedger(createClient())
redisLedger(new Redis())
redisLedger(new Cluster([]))
redisLedger(createClientPool())
redisLedger(createCluster({ rootNodes: [] }))
redisLedger(createSentinel({ name: 'main', sentinelRootNodes: [] }))
postgresLedger(new Pool())
postgresLedger(postgres())
postgresLedger({ query: async () => ({ rowCount: 1 }) })
postgres().begin(async (transaction) => void postgresLedger(transaction))
postgresLedger(new Client())
// @ts-expect-error A pool is no Redis client.
redisLedger(new Pool())

const logins = createIssuer({
  url: 'https://app.example/',
  params: defineParams({ user: integer() }),
  privateKey: '',
})
export const user: number | undefined = (await logins.redeem('')).values.user
// @ts-expect-error The user is a number.
logins.issue({ user: 'seven' })

// A ledger on one connection has a type of its own, for which createIssuer is marked as deprecated.
const onOneConnection = postgresLedger(new Client())
export const onPool: Ledger = onOneConnection
export const inTransaction: Promise<unknown> = postgres().begin(
  async (sql) => void (postgresLedger(sql) satisfies typeof onOneConnection),
)
// @ts-expect-error A pool's ledger is not of that type.
postgresLedger(new Pool()) satisfies typeof onOneConnection
// @ts-expect-error Nor is that of postgres.js's pool.
postgresLedger(postgres()) satisfies typeof onOneConnection

const resets = createIssuer({
  url: 'https://app.example/',
  params: defineParams({ user: integer(), team: integer() }),
  privateKey: '',
  required: ['user'],
  secret: '',
  boundTo: async ({ user }, context?: { cookie: string }) => [user.toFixed(), context?.cookie],
})
const { values } = await resets.redeem('', { context: { cookie: '' } })
export const requiredUser: number = values.user
// @ts-expect-error The team is not required.
export const team: number = values.team
// @ts-expect-error The user is required.
resets.issue({ team: 1 })
// @ts-expect-error The context has a cookie.
resets.status('', { context: 7 })
// @ts-expect-error There is no such value.
createIssuer({ url: '', params: defineParams({ user: integer() }), required: ['usr'] })
// @ts-expect-error A state is text.
createIssuer({ url: '', params: defineParams({ user: integer() }), boundTo: ({ user }) => user })

export const asPlainIssuer: Issuer<{ user: number; team: number | undefined }> = resets
export const wrapped = <Values>(options: IssuerOptions<Values>): Issuer<Values> => createIssuer(options)
export const mapped = [[{ user: 7 }].map(logins.issue), [''].map(logins.redeem), [''].map(logins.check)]
