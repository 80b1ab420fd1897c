// The Python and Go verifiers, copied as a user would copy them, on every published vector and on fresh links.
import { execFileSync } from 'node:child_process'
import { cpSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import fc from 'fast-check'
import { defineParams, string } from 'hpurl/schema'
import { generateSealKey } from 'hpurl/seal'
import { createIssuer, memoryLedger } from 'hpurl/server'
import { generateKeyPair } from 'hpurl/sign'
import { beforeAll, describe, expect, test } from 'vitest'
import { fromConda } from '../../../scripts/tools.js'
import { workspace } from '../../support/command.js'

const { folder, path, save } = workspace()
const read = (name) => JSON.parse(readFileSync(`tests/vectors/${name}.json`, 'utf8'))
const copy = (from, to) => cpSync(new URL(from, import.meta.url), path(to))
const besideConda = (spec, program) => join(dirname(fromConda(spec)), program)
const run = ([program, ...args], options) =>
  execFileSync(program, args, { cwd: folder, encoding: 'utf8', maxBuffer: 2 ** 26, ...options })

const LANGUAGES = {
  Python() {
    copy('../../../verifiers/hpurl.py', 'hpurl.py')
    copy('answer.py', 'answer.py')
    return [besideConda('cryptography', 'python3'), '-X', 'utf8', 'answer.py']
  },
  Go() {
    copy('../../../verifiers/hpurl.go', 'hpurl/hpurl.go')
    copy('answer.go', 'answer.go')
    save('go.mod', 'module answer\ngo 1.24\n')
    const env = { ...process.env, CGO_ENABLED: '0', GOTOOLCHAIN: 'local', GOFLAGS: '-buildvcs=false' }
    expect(run([besideConda('go-nocgo', 'gofmt'), '-l', '.'])).toBe('')
    run([besideConda('go-nocgo', 'go'), 'build', '-o', 'answer', '.'], { env })
    return [path('answer')]
  },
}

const verdict = (code, more) => ({ verdict: code, id: '', user: '', uses: 0, ...more })

function signatureCases() {
  const { publicKey, now, signing, verifying } = read('signatures')
  return [...signing.map(({ signed }) => ({ link: signed, expect: 'ok' })), ...verifying].map((vector) => ({
    name: vector.name ?? vector.link,
    given: {
      link: vector.link,
      now,
      publicKeys: [vector.publicKey ?? publicKey],
      options: vector.options ?? {},
    },
    expected: verdict(vector.expect),
  }))
}

function issuerCases() {
  const { publicKey, now, redeeming } = read('issuer')
  return redeeming.map(({ name, link, append, issuer, state, claimed = [], ...vector }) => {
    const { publicKeys = [publicKey], ...options } = issuer
    const { id, user = '', usesLeft: uses } = vector
    return {
      name,
      given: {
        link: link + (append?.text.repeat(append.times) ?? ''),
        now,
        publicKeys,
        options,
        state,
        claimed,
      },
      expected: verdict(vector.expect, vector.expect === 'ok' && { id, user, uses }),
    }
  })
}

async function freshCases() {
  const { privateKey, publicKey } = await generateKeyPair()
  const [secret, params] = [generateSealKey(), defineParams({ user: string() })]
  const text = fc.string({ unit: 'binary', minLength: 1 })
  const url = fc.constantFrom(
    'https://a.example',
    'http://a.example:8080/a%20b?z=1&%C3%A9=2#/in?v=1',
    'app://Open',
  )
  const samples = fc.sample(fc.record({ url, user: text, state: fc.array(text, { minLength: 1 }) }), 100)
  return Promise.all(
    samples.map(async ({ url, user, state }) => {
      const options = { url, purpose: 'reset', required: ['user'] }
      const ledger = memoryLedger()
      const issuer = createIssuer({ ...options, params, privateKey, ledger, secret, boundTo: () => state })
      const link = await issuer.issue({ user }, { uses: 2 })
      const now = Math.floor(Date.now() / 1000)
      return {
        name: link,
        given: {
          link,
          now,
          publicKeys: [publicKey],
          options: { ...options, secrets: [secret] },
          state,
          claimed: [],
        },
        expected: verdict('ok', { id: (await issuer.status(link)).id, user, uses: 2 }),
      }
    }),
  )
}

describe.each(Object.entries(LANGUAGES))('%s', (_, prepare) => {
  let command
  beforeAll(() => {
    command = prepare()
  }, 900_000)

  test.each([
    ['the vectors of sign', signatureCases],
    ["the issuer's vectors", issuerCases],
    ['links that are issued now', freshCases],
  ])('%s', async (_, make) => {
    const cases = await make()
    const answers = JSON.parse(run(command, { input: JSON.stringify(cases.map(({ given }) => given)) }))
    expect(cases.map(({ name }, index) => [name, answers[index]])).toEqual(
      cases.map(({ name, expected }) => [name, expected]),
    )
  })
})
