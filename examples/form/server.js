import { buildSite, serve } from '../../scripts/site.js'

export async function start({ port }) {
  const here = await buildSite(new URL('.', import.meta.url), {
    copy: ['index.html', 'main.js'],
    bundle: ['../style.css'],
  })
  const library = await buildSite(new URL('../../dist/', import.meta.url), { copy: ['hpurl.global.js'] })
  return serve({ ...here, ...library }, port)
}
