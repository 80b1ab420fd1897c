import { HpurlError } from '../../base/error.js'
import { split } from '../../core/link.js'
import { entries } from '../../core/read.js'
import { declaredType, typeNamed } from '../../documents/registry.js'
import { hideTokens } from '../../fragments/conventions/oauth.js'
import { brokenRule, describe, fragmentOf, identify } from '../../fragments/identify.js'
import { extensionOf } from '../../fragments/media-type.js'
import { CONVENTIONS } from '../../fragments/registry.js'
import { canonicalString } from '../../sign/canonical.js'
import { isReserved, readReserved, readScope } from '../../sign/reserved.js'
import { BIT, FULL_SCOPE, scopeNames } from '../../sign/scope.js'
import { parseSignable } from '../../sign/signable.js'
import { damageOf, describeDamage } from '../io/damage.js'
import { grouped } from '../io/grouped.js'
import { print, safeJson, safeLine } from '../io/terminal.js'
import { flag, operand, repeatable, type Usage } from '../usage.js'

export const usage: Usage = {
  summary: "say in words what a link's parts mean",
  takes: [
    operand('<link>'),
    flag('--type <type>', "the document's media type or extension"),
    repeatable('--key <key-or-file>', 'a public key, to repair a damaged link with (repeatable)'),
    flag('--json', 'print JSON'),
  ],
  examples: ["hpurl explain 'https://example.com/movie.mp4#t=10,20?lang=fi'"],
}

interface Flags {
  type?: string
  key?: string[]
  json?: boolean
}

/** A signature or an expiry, in any spelling. Without one, a tracker or a full stop is no damage. */
const ONCE_SIGNED = /(\$|%(25)*24|_exp)(=|%(25)*3D)/i

type Signature =
  | { problem: string }
  | {
      scope: number
      covers: string[]
      omits: string[]
      sorted: boolean
      key: string | null
      expiresAt: Date | null
      canonical: string
    }

function signatureOf(link: string): Signature {
  try {
    const signable = parseSignable(link)
    const { pairs } = signable
    readReserved(pairs, '$')
    const [scope, expiry] = [readScope(pairs), readReserved(pairs, '_exp')]
    return {
      scope,
      covers: ['parameters', ...scopeNames(scope & ~BIT.sorted)],
      omits: scopeNames(FULL_SCOPE & ~scope & ~BIT.sorted),
      sorted: (scope & BIT.sorted) !== 0,
      key: readReserved(pairs, '@') ?? null,
      expiresAt: expiry ? new Date(+expiry * 1000) : null,
      canonical: canonicalString(signable, scope),
    }
  } catch (error) {
    if (error instanceof HpurlError) return { problem: `${error.code}: ${error.message}` }
    throw error
  }
}

function describeSignature(signature: Signature | null): string[] {
  if (!signature) return ['none']
  if ('problem' in signature) return [`cannot verify. ${signature.problem}`]
  const { covers, omits, sorted, key, expiresAt } = signature
  return [
    `covers ${covers.join(', ')}; pairs ${sorted ? 'may be reordered' : 'must keep their order'}`,
    ...(omits.length ? [`does not cover ${omits.join(', ')}`] : []),
    ...(key ? [`names the key ${key}`] : []),
    expiresAt
      ? `${+expiresAt > Date.now() ? 'expires' : 'expired'} at ${expiresAt.toJSON()}`
      : 'never expires',
    'not checked here; use `hpurl verify --key KEY`',
  ]
}

export async function run(given: string, { type, key, json }: Flags): Promise<void> {
  // First, so that no reading can show a token.
  const link = hideTokens(given.trim())
  const fragment = fragmentOf(link)
  const family = declaredType(type) ?? typeNamed(extensionOf(fragment.base))
  const kinds = family
    ? family.conventions
    : CONVENTIONS.map(({ kind }) => kind).filter((kind) => kind !== 'pdf' && kind !== 'json-pointer')
  const ignored = (fragment.whole && brokenRule(fragment, kinds)) || null
  const readings = identify(link, { type }).map((reading) => ({ ...reading, description: describe(reading) }))
  const pairs = entries(link)
  const signature = pairs.some(([name]) => name === '$') ? signatureOf(link) : null
  const keys = key && (await (await import('../io/public-keys.js')).readTrustedKeys(key))
  const diagnosis = keys || ONCE_SIGNED.test(link) ? await damageOf(link, keys, ['malformed']) : undefined
  if (json)
    return print(
      safeJson({ ...split(link), params: grouped(pairs), readings, ignored, signature, ...diagnosis }),
    )

  const sections: [string, string[]][] = [
    ['Server sees', [fragment.base || '(the current page)']],
    ['Browser keeps', [fragment.whole === undefined ? '(no fragment)' : `#${fragment.whole}`]],
    ['Parameters', pairs.filter(([name]) => !signature || !isReserved(name)).map((pair) => pair.join(' = '))],
    ['Ignored', ignored ? [ignored] : []],
    [
      'Points at',
      readings.map(({ kind, description }, index) => `${index ? 'or: ' : ''}${description} (${kind})`),
    ],
    ['Signature', describeSignature(signature)],
    ['Damage', diagnosis ? describeDamage(diagnosis) : []],
  ]
  await print(
    sections
      .flatMap(([title, lines]) =>
        lines.map((line, index) => safeLine((index ? '' : title).padEnd(15) + line)),
      )
      .join('\n'),
  )
}
