import { checkExpiry, toSeconds } from '../../../base/time.js'
import type { Diagnosis } from '../../../sign/diagnose/diagnose.js'
import { requireKeys } from '../../../sign/keys/public-key.js'
import type { TrustedKey } from '../../../sign/keys/types.js'
import { checkPolicy, policyOf, type VerifyOptions } from '../../../sign/policy.js'
import { findSigner, readSigned, type SignedLink } from '../../../sign/signed-link.js'
import { verifiedOf } from '../../../sign/verified.js'
import { grouped } from '../../io/grouped.js'
import { safeJson, safeLine } from '../../io/terminal.js'
import { type Answer, failureOf, type LineFault, type Operation, type Task } from '../batch.js'

/** The refusals that damage on the way can cause. The others come after a good signature. */
const MAY_BE_DAMAGE = ['UNSUPPORTED_LINK', 'UNSIGNED', 'MALFORMED', 'UNTRUSTED_KEY', 'BAD_SIGNATURE']

type Refusal = LineFault & Partial<Diagnosis>

interface Format {
  accept(link: string, line: number, signed: SignedLink, key: string): string
  refuse(refusal: Refusal, link: string, line: number): Answer
}

const FORMATS = {
  line: {
    accept: (link) => safeLine(`ok ${link}`),
    refuse: ({ code, message }, _link, line) => ({
      output: safeLine(`${code} ${message} (line ${line})`),
      failed: true,
    }),
  },
  json: {
    accept(link, line, signed, key) {
      const { entries, scope, expiresAt = null } = verifiedOf(signed, key, 0)
      return safeJson({ ok: true, line, link, params: grouped(entries), scope, key, expiresAt })
    },
    refuse: (refusal, link, line) => ({
      output: safeJson({ ok: false, line, link, ...refusal }),
      failed: true,
    }),
  },
  cell: {
    accept: () => 'ok',
    refuse: (refusal, _link, line) => failureOf(refusal, line, refusal.code),
  },
} satisfies Record<string, Format>

interface Settings {
  keys: string[]
  options: VerifyOptions
  format: keyof typeof FORMATS
}

/** Adds what happened to the link, if that is known. The code stays, so the verdict is still a refusal. */
async function explained({ code, message }: LineFault, link: string, keys: string[]): Promise<Refusal> {
  if (!link || !MAY_BE_DAMAGE.includes(code)) return { code, message }
  const { damageOf, describeDamage } = await import('../../io/damage.js')
  const diagnosis = await damageOf(link, keys)
  return {
    code,
    message: [message, ...(diagnosis ? describeDamage(diagnosis) : [])].join('. '),
    ...diagnosis,
  }
}

export function taskFor({ keys, options, format }: Settings): Task {
  const { accept, refuse }: Format = FORMATS[format]
  const policy = policyOf(options)
  let trusted: TrustedKey[] | undefined
  return {
    // The steps of `verify`, with the keys and the options read once for the whole list.
    async run(link, line) {
      trusted ??= await requireKeys(keys)
      policy.now = toSeconds()
      const signed = readSigned(link)
      const key = await findSigner(signed, trusted)
      checkPolicy(signed, policy)
      checkExpiry(signed.expiry, policy.now - policy.tolerance)
      return accept(link, line, signed, key)
    },
    onFailure: async (fault, link, line) => refuse(await explained(fault, link, keys), link, line),
  }
}

export const verifying = (settings: Settings): Operation => ({
  task: taskFor(settings),
  recipe: { module: import.meta.url, settings },
})
