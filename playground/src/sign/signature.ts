// What a link says of its own signature, before anyone has checked it.
import { get } from 'hpurl'

export const FULL_SCOPE = 127

export const isSigned = (link: string): boolean => get(link, '$') !== null

/** Whether it has the remains of a signature, even escaped or inside another link. */
export const seemsSigned = (link: string): boolean =>
  isSigned(link) || /(\$|%(25)*24)(=|%(25)*3D)[\w-]{20}|[?&]_exp=\d/i.test(link)

export function statedScope(link: string): number | undefined {
  const scope = Number(get(link, '!') ?? FULL_SCOPE)
  return scope === (scope & FULL_SCOPE) ? scope : undefined
}
