import { spawnSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'
import { generateSealKey } from 'hpurl/seal'
import { generateKeyPair } from 'hpurl/sign'
import { expect, test } from 'vitest'
import { workerd } from '../../../scripts/servers.js'
import { workspace } from '../../support/command.js'
import { loginsWith } from './clients.js'

const { path, save } = workspace()

const CONFIG = `using Workerd = import "/workerd/workerd.capnp";
const config :Workerd.Config = (services = [(
  name = "main",
  worker = (modules = [(name = "worker", esModule = embed "worker.js")], compatibilityDate = "2025-01-01"),
)]);`

test("a Worker and Node redeem each other's links", async () => {
  const keys = await generateKeyPair()
  const logins = loginsWith({ privateKey: keys.privateKey })
  const secret = generateSealKey()
  const reset = await loginsWith({ privateKey: keys.privateKey, secret, boundTo: () => 'hàsh' }).issue({
    user: 7,
  })
  await build({
    entryPoints: [fileURLToPath(new URL('worker.js', import.meta.url))],
    outfile: path('worker.js'),
    bundle: true,
    format: 'esm',
    conditions: ['workerd', 'worker'],
    define: { GIVEN: JSON.stringify({ ...keys, secret, reset, link: await logins.issue({ user: 7 }) }) },
  })
  save('config.capnp', CONFIG)
  const { stdout, stderr, status } = spawnSync(workerd(), ['test', path('config.capnp')], {
    encoding: 'utf8',
  })
  expect(status, stderr).toBe(0)

  const { link, ...result } = JSON.parse(/RESULT (.*)/.exec(stdout + stderr)[1])
  expect(result).toEqual({
    values: { user: 7 },
    again: 'ALREADY_USED',
    forged: 'BAD_SIGNATURE',
    bound: 'ok',
    changed: 'REVOKED',
    stuck: 'LEDGER_FAILED',
    repaired: link,
  })
  expect((await logins.redeem(link)).values).toEqual({ user: 8 })
}, 600_000)
