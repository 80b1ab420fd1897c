import { open, rm } from 'node:fs/promises'
import { generateSealKey } from '../../seal/key.js'
import { generateKeyPair } from '../../sign/keys/generate.js'
import { fileFailure } from '../io/files.js'
import { print, warn } from '../io/terminal.js'
import { flag, required, type Usage } from '../usage.js'

export const usage: Usage = {
  summary: 'make a key; never overwrites one',
  takes: [
    required(flag('--out <file>', 'the private key; the public key goes to FILE.pub')),
    flag('--seal', 'make a sealing key, not a signing pair'),
  ],
  examples: ['hpurl keygen --out links.key', 'hpurl keygen --seal --out seal.key'],
}

async function create(path: string, text: string, mode: number): Promise<void> {
  const file = await open(path, 'wx', mode).catch((error) => {
    throw fileFailure('create', path, error)
  })
  try {
    await file.writeFile(text)
    await file.close()
  } catch (error) {
    // A cut key would block the next attempt.
    await file.close()
    await rm(path)
    throw fileFailure('write', path, error)
  }
}

export async function run({ out, seal }: { out: string; seal?: boolean }): Promise<void> {
  if (seal) {
    await create(out, `${generateSealKey()}\n`, 0o600)
    warn(`Wrote a sealing key to ${out}; keep it secret`)
    return
  }
  const { privateKey, publicKey } = await generateKeyPair()
  await create(out, privateKey, 0o600)
  try {
    await create(`${out}.pub`, `${publicKey}\n`, 0o644)
  } catch (error) {
    // Half a pair would block the next attempt.
    await rm(out)
    throw error
  }
  await print(publicKey)
}
