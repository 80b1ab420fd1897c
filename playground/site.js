import { buildSite } from '../scripts/site.js'

/** Every address in it is relative, so it works from any host and path. */
export const buildPlayground = () =>
  buildSite(new URL('.', import.meta.url), {
    copy: ['index.html'],
    bundle: ['src/main.ts', 'style.css'],
    splitting: true,
    minify: true,
  })
