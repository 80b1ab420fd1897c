import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { checkOptions, invalidOption as refuse } from '../base/options.js'
import { inspect } from './inspect.js'
import { FLAVOR_NAMES } from './publishers/registry.js'
import { reviewerFor } from './standing/reviewer.js'
import type { CheckOptions, Report } from './types.js'
import { isFolder } from './workspace/sources.js'

const OPTION_NAMES =
  `root site flavor routes ignore exclude key against since baseline updateBaseline fix dryRun
  listExternal cleanUrls jobs onProgress`.split(/\s+/)

function checkArguments(paths: unknown[], options: CheckOptions): void {
  checkOptions(options, OPTION_NAMES)
  const { flavor, jobs, root, against } = options
  if (paths.some((path) => typeof path !== 'string')) refuse('A path to check must be text')
  if (flavor !== undefined && !FLAVOR_NAMES.includes(flavor))
    refuse(`There is no flavor "${flavor}"; there are ${FLAVOR_NAMES.toSorted().join(', ')}`)
  if (jobs !== undefined && !(Number.isInteger(jobs) && jobs > 0))
    refuse('jobs must be a whole number above 0')
  if (root !== undefined && !isFolder(root, 'to be the root')) refuse(`The root, ${root}, must be a folder`)
  if (against === undefined) return
  if (!isFolder(against, 'to compare with')) refuse(`The published site, ${against}, must be a folder`)
  if (paths.length > 1 || !isFolder(paths[0] as string, 'to check'))
    refuse('Give one folder to compare with the published site')
}

/**
 * Checks the links in files and folders, by default the root or the working folder. It makes no network request.
 *
 * @example
 * const { files, problems } = await check(['docs'], { ignore: ['drafts/'] })
 * for (const { file, line, message } of problems) console.log(`${file}:${line} ${message}`)
 */
export async function check(
  paths: string | readonly string[] = [],
  options: CheckOptions = {},
): Promise<Report> {
  if (typeof options !== 'object' || options === null) refuse('The options must be an object')
  const given = [paths].flat()
  if (given.length === 0) given.push(options.root ?? '.')
  checkArguments(given, options)

  const { fix, dryRun, since, baseline, updateBaseline } = options
  const isPlain = !(fix || dryRun || updateBaseline) && since === undefined && baseline === undefined
  if (!isPlain) return (await import('./upkeep.js')).checkWithUpkeep(given, options)
  // A whole repository may be read again as it once was. A built site, which can be huge, never is.
  const shared = given.some((path) => existsSync(join(path, '.git'))) ? new Map() : undefined
  return (await inspect(given, options, { shared, review: reviewerFor(given, options, shared) })).report
}
