import crypto from 'node:crypto'
import { get, parse } from 'hpurl'
import { canonicalize, generateKeyPair, sign, verify } from 'hpurl/sign'
import { importPKCS8, importSPKI, jwtVerify, SignJWT } from 'jose'
import sodium from 'sodium-native'
import { WORKLOADS } from './links.js'
import { race } from './measure.js'

export const { privateKey, publicKey } = await generateKeyPair()
const privateObject = crypto.createPrivateKey(privateKey)
const publicObject = crypto.createPublicKey(privateObject)

/** The same links made ready for each contender. Bare node:crypto gets bytes, and has nothing to parse. */
async function prepare() {
  const joseKey = await importPKCS8(privateKey, 'EdDSA')
  const toJwt = (link) =>
    new SignJWT({ ...parse(link), aud: link.split('#')[0] })
      .setProtectedHeader({ alg: 'EdDSA' })
      .sign(joseKey)
  const inputs = await Promise.all(
    WORKLOADS['8 pairs'].map(async (link) => {
      const signed = await sign(link, privateKey)
      return {
        link,
        signed,
        jwt: await toJwt(link),
        message: Buffer.from(canonicalize(signed)),
        signature: Buffer.from(get(signed, '$'), 'base64url'),
      }
    }),
  )
  return { inputs, toJwt }
}

export const { inputs, toJwt } = await prepare()
export const bare = {
  sign: ({ message }) => crypto.sign(null, message, privateObject),
  verify: ({ message, signature }) => crypto.verify(null, message, publicObject, signature),
}

function libsodium() {
  const [publicBytes, secret] = [Buffer.alloc(32), Buffer.alloc(64)]
  sodium.crypto_sign_seed_keypair(
    publicBytes,
    secret,
    Buffer.from(privateObject.export({ format: 'jwk' }).d, 'base64url'),
  )
  return {
    publicKey,
    sign(message) {
      const signature = Buffer.alloc(64)
      sodium.crypto_sign_detached(signature, message, secret)
      return signature
    },
    verify: (message, signature) => sodium.crypto_sign_verify_detached(signature, message, publicBytes),
  }
}

export async function signing() {
  const joseKey = await importSPKI(publicObject.export({ format: 'pem', type: 'spki' }), 'EdDSA')
  const own = libsodium()
  const options = { rounds: 61, sliceMs: 10 }
  const verifying = await race(
    {
      hpurl: ({ signed }) => verify(signed, publicKey),
      libsodium: ({ signed }) => verify(signed, own),
      jose: ({ jwt }) => jwtVerify(jwt, joseKey),
      bare: bare.verify,
    },
    inputs,
    options,
  )
  const signs = await race(
    {
      hpurl: ({ link }) => sign(link, privateKey),
      libsodium: ({ link }) => sign(link, own),
      jose: ({ link }) => toJwt(link),
      bare: bare.sign,
    },
    inputs,
    options,
  )
  return Object.entries({ verify: verifying, sign: signs }).flatMap(
    ([verb, { hpurl, libsodium, jose, bare }]) => [
      { work: `${verb}, beside jose`, times: { hpurl, jose } },
      { work: `${verb}, beside bare crypto`, times: { hpurl, 'node:crypto': bare } },
      { work: `${verb}, through libsodium`, times: { hpurl: libsodium, 'node:crypto': bare } },
    ],
  )
}
