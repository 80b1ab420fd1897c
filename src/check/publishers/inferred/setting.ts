import { shownPath } from '../../workspace/paths.js'
import { filesIn, foldersIn } from '../site/addresses.js'
import type { InferredRoute } from './route.js'
import { isPageFile } from './routes.js'

/** The setting has one folder for a prefix. A second folder of pages gets a route for each of its own folders. */
export function asSetting(routes: InferredRoute[]): Record<string, string> {
  const setting: Record<string, string> = {}
  // Files may lie anywhere below their prefix, so they keep it.
  for (const { prefix, folder, hasPages } of routes.toSorted((a, b) => +a.hasPages - +b.hasPages)) {
    const path = `${shownPath(folder.path)}/`
    setting[prefix] ??= path
    if (setting[prefix] === path || !hasPages) continue
    for (const { name } of foldersIn(folder).filter((own) => filesIn(own).some(isPageFile)))
      setting[`${prefix}${name}/`] ??= `${path}${name}/`
  }
  return setting
}
