import { buildSite, serve } from '../../scripts/site.js'

export async function start({ port }) {
  const files = await buildSite(new URL('.', import.meta.url), {
    copy: ['index.html'],
    bundle: ['main.js', '../style.css'],
  })
  return serve(files, port)
}
