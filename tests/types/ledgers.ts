// The real clients fit the ledgers' types, and an issuer's values are those of its view.
import { defineParams, integer } from 'hpurl/schema'
import { createIssuer, postgresLedger, redisLedger } from 'hpurl/server'
import { Cluster, Redis } from 'ioredis'
import { Client, Pool } from 'pg'
import { createClient } from 'redis'

redisLedger(createClient())
redisLedger(new Redis())
redisLedger(new Cluster([]))
postgresLedger(new Pool())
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
