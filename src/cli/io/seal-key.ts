import { importSealKey } from '../../seal/key.js'
import { Failure } from '../failure.js'
import { readSecret } from './keys.js'

export async function readSealKey(given: string | undefined): Promise<string> {
  // A public key has the same shape, and anyone could open what it sealed.
  if (given?.endsWith('.pub'))
    throw new Failure('That is a public key; make a sealing key with `hpurl keygen --seal`')
  return readSecret(given, 'HPURL_SEAL_KEY', (text) => importSealKey(text, 'encrypt'))
}
