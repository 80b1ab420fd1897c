import { type ScopeName, scopeMask } from '../../sign/scope.js'

export const SCOPE_LIST = '0-127, or a list of sorted,protocol,hostname,port,path,search,prefix'

/** `--scope` and `--require` take the bitmask, or names joined by commas. */
export function parseScope(flag: string | undefined): number | undefined {
  if (flag === undefined) return undefined
  // An empty flag is more likely an unset variable than a wish for scope 0, so it fails as an unknown name.
  return scopeMask(/^\d+$/.test(flag) ? +flag : (flag.split(',').map((name) => name.trim()) as ScopeName[]))
}
