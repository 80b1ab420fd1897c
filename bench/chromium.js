import { launch } from '../scripts/browsers.js'
import { buildSite, serve } from '../scripts/site.js'

export async function parsingInChromium() {
  const files = await buildSite(new URL('.', import.meta.url), { bundle: ['parsing.js'] })
  const server = await serve({ ...files, 'index.html': '<!doctype html>' })
  const browser = await launch('chromium')
  try {
    const page = await browser.newPage()
    await page.goto(server.url)
    return await page.evaluate(async () => (await import('/parsing.js')).parsing())
  } finally {
    await browser.close()
    server.close()
  }
}
