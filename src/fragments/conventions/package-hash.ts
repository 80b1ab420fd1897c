// PEP 503, and the further pairs that pip reads.

import { percentDecode } from '../../core/decode.js'
import { cut } from '../../core/link.js'
import { checkFragment, withFields } from '../arguments.js'
import type { Convention } from '../convention.js'
import { escapeText } from '../escape.js'

const ALGORITHMS = ['md5', 'sha1', 'sha224', 'sha256', 'sha384', 'sha512'] as const

export interface Digest {
  algorithm: (typeof ALGORITHMS)[number]
  /** In lowercase. One of the wrong length is kept, so that the check fails. */
  hex: string
}

export interface PackageHash {
  kind: 'package-hash'
  digests: Digest[]
  egg?: string | undefined
  subdirectory?: string | undefined
}

/**
 * Reads `sha256=…`, `egg=` and `subdirectory=`, in any order.
 *
 * @example
 * parsePackageHash('egg=p&md5=AB') // { kind: 'package-hash', digests: [{ algorithm: 'md5', hex: 'ab' }], egg: 'p' }
 */
export function parsePackageHash(fragment: string): PackageHash | undefined {
  checkFragment(fragment)
  const found: PackageHash = { kind: 'package-hash', digests: [] }
  for (const pair of fragment.split('&')) {
    const [key, value] = cut(pair, '=')
    if (value === undefined) continue
    const algorithm = ALGORITHMS.find((name) => name === key)
    if (algorithm) found.digests.push({ algorithm, hex: percentDecode(value).toLowerCase() })
    else if (value && (key === 'egg' || key === 'subdirectory')) found[key] ??= percentDecode(value)
  }
  return found.digests.length || found.egg || found.subdirectory ? found : undefined
}

/**
 * Writes a package link's fragment.
 *
 * @example
 * formatPackageHash({ kind: 'package-hash', digests: [], egg: 'p', subdirectory: 'lib/p' }) // 'egg=p&subdirectory=lib/p'
 */
export function formatPackageHash(reading: PackageHash): string {
  const { digests, egg, subdirectory } = withFields(reading, 'digests')
  const pairs = [
    ...digests.map(({ algorithm, hex }) => [algorithm, hex]),
    ['egg', egg],
    ['subdirectory', subdirectory],
  ]
  return pairs
    .flatMap(([key, value]) => (value === undefined ? [] : `${key}=${escapeText(value, /&/g)}`))
    .join('&')
}

export const packageHash: Convention<PackageHash> = {
  kind: 'package-hash',
  parse: parsePackageHash,
  format: formatPackageHash,
  describe({ digests, egg, subdirectory }) {
    const parts = [
      egg && `named "${egg}"`,
      subdirectory && `in the folder "${subdirectory}"`,
      ...digests.map(({ algorithm, hex }) => `whose ${algorithm} is ${hex}`),
    ]
    return `A package ${parts.filter(Boolean).join(', ')}`
  },
}
