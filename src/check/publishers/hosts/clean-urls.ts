import type { Entry } from '../../workspace/entry.js'
import { textAt } from '../settings/files.js'

/** Whether a host answers `page` with `page.html`, and whether it does so for `page/` too. */
export type CleanUrls = 'bare' | 'with-slash'

const DEPLOYS_TO_PAGES = /actions\/deploy-pages|gh-pages|gh-deploy|github-pages/

/** What the host does that is configured in one of these folders. Nothing if none shows. */
export function cleanUrlsIn(folders: readonly Entry[]): CleanUrls | undefined {
  const has = (...names: string[]) => folders.some(({ children }) => names.some((name) => children.has(name)))
  const says = (path: string, pattern: RegExp) =>
    folders.some((folder) => pattern.test(textAt(folder, path) ?? ''))
  if (
    has('netlify.toml', 'wrangler.toml', 'wrangler.json', 'wrangler.jsonc') ||
    says('vercel.json', /"cleanUrls"\s*:\s*true/)
  )
    return 'with-slash'
  const workflows = folders.flatMap((folder) => [...(folder.at('.github/workflows')?.children.keys() ?? [])])
  const isOnPages =
    has('CNAME', '.nojekyll') || workflows.some((name) => says(`.github/workflows/${name}`, DEPLOYS_TO_PAGES))
  return isOnPages ? 'bare' : undefined
}
