import assert from 'node:assert/strict'
import { createPrivateKey, createPublicKey, verify as verifyByNode } from 'node:crypto'
import { get } from 'hpurl'
import { canonicalize, diagnose, publicKeyOf, sign, toJwks, verify } from 'hpurl/sign'
import { platformEntries } from '../../support/platform.js'
import { vectors } from '../../support/vectors.js'

const { signatures, values } = vectors
const { privateKey, link, signed } = values.keyFile
const publicKey = createPublicKey(privateKey)
const publicJwk = publicKey.export({ format: 'jwk' })
const keyBytes = Buffer.from(publicJwk.x, 'base64url')
const SSH_HEADER = Buffer.from('\0\0\0\x0bssh-ed25519\0\0\0\x20')

const nodeAccepts = (signedLink, key) =>
  verifyByNode(
    null,
    Buffer.from(canonicalize(signedLink)),
    key,
    Buffer.from(get(signedLink, '$'), 'base64url'),
  )

const ordinaryPairs = (pairs) => pairs.filter(([key]) => !['$', '@', '!'].includes(key)).sort()

export const SIGNING_TARGETS = {
  verifying: {
    samples: [signed],
    run: (mutant) => verify(mutant, signatures.publicKey),
    check({ params }, mutant) {
      assert.equal(canonicalize(mutant), canonicalize(signed), 'A changed link verifies')
      assert.deepEqual({ ...params }, { team: '7' })
    },
  },
  signing: {
    samples: signatures.signing.slice(0, 10).map((vector) => vector.link),
    run: (mutant) => sign(mutant, privateKey),
    async check(result, mutant) {
      assert.ok(nodeAccepts(result, publicKey), "Node's Ed25519 refuses the signature")
      const { entries } = await verify(result, signatures.publicKey, { now: 0 })
      assert.deepEqual(ordinaryPairs([...entries]), ordinaryPairs(platformEntries(mutant)))
    },
  },
  'public keys': {
    samples: [
      signatures.publicKey,
      publicKey.export({ format: 'pem', type: 'spki' }),
      JSON.stringify({ keys: [publicJwk] }),
      `ssh-ed25519 ${Buffer.concat([SSH_HEADER, keyBytes]).toString('base64')} a comment`,
    ],
    run: (key) => toJwks(key),
    // A changed key is another key, and only the signer's own may verify.
    async check({ keys }, key) {
      const verdict = await verify(signed, key).then(Boolean, (error) => error.code)
      assert.equal(verdict, keys.some(({ x }) => x === publicJwk.x) || 'BAD_SIGNATURE')
    },
  },
  'private keys': {
    samples: [privateKey, JSON.stringify(createPrivateKey(privateKey).export({ format: 'jwk' }))],
    run: (key) => sign(link, key, { embedKey: true }),
    async check(result, key) {
      const x = get(result, '@')
      assert.equal(x, await publicKeyOf(key))
      assert.ok(nodeAccepts(result, createPublicKey({ key: { ...publicJwk, x }, format: 'jwk' })))
    },
  },
  diagnosing: {
    samples: [
      signed,
      `(${signed.replace('&', '&amp;')}).`,
      signed.replace('#', '%23'),
      `${signed}&utm_source=mail`,
      `https://out.example/?url=${encodeURIComponent(signed)}`,
    ],
    async run(mutant) {
      const { damage, repaired } = await diagnose(mutant, signatures.publicKey)
      return damage.length ? repaired : mutant.trim()
    },
    isSound: (mutant) => verify(mutant, signatures.publicKey).then(Boolean, () => false),
    async check(sound) {
      await verify(sound, signatures.publicKey)
      assert.equal(canonicalize(sound), canonicalize(signed))
    },
  },
}
