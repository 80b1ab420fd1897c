import { createHash } from 'node:crypto'
import { select } from 'hpurl/documents'
import { expect, test } from 'vitest'
import { codeOf } from '../../support/platform.js'

const file = Buffer.from('PK\x03\x04 a package')

test.each(['md5', 'sha1', 'sha224', 'sha256', 'sha384', 'sha512'])(
  'a %s digest is checked',
  async (algorithm) => {
    const hex = createHash(algorithm).update(file).digest('hex')
    expect(await select(`p.whl#egg=p&${algorithm}=${hex.toUpperCase()}`, new Blob([file]))).toHaveLength(1)
    expect(await codeOf(select(`p.whl#${algorithm}=${hex}&${algorithm}=${hex.slice(2)}`, file))).toBe(
      'DIGEST_MISMATCH',
    )
  },
)
