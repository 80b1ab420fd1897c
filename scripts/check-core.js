// What has to work in a project that has installed hpurl-core. scripts/check-package.js makes the project.
import assert from 'node:assert/strict'
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { build } from 'esbuild'
import { launch } from './browsers.js'
import { buildSite, serve } from './site.js'

/** Every export finds all that it imports, though nothing but fflate was installed with it. */
export async function checkCoreIsWhole(folder) {
  const installed = readdirSync(join(folder, 'node_modules')).filter((name) => name[0] !== '.')
  assert.deepEqual(installed, ['fflate', 'hpurl-core'])
  const manifestIn = (path) => JSON.parse(readFileSync(join(path, 'package.json'), 'utf8'))
  const { exports, peerDependencies } = manifestIn(join(folder, 'node_modules/hpurl-core'))
  const missing = Object.keys(manifestIn('.').exports).filter((path) => !exports[path])
  assert.deepEqual(missing.sort(), ['./check', './documents'])
  for (const platform of ['browser', 'node']) {
    await build({
      absWorkingDir: folder,
      entryPoints: Object.keys(exports).map((path) => `hpurl-core${path.slice(1)}`),
      external: [...Object.keys(peerDependencies), '$app'],
      platform,
      bundle: true,
      format: 'esm',
      outdir: 'out',
      write: false,
    })
  }
  console.log('Every export of hpurl-core has what it imports')
}

/** Node signs a link, and a router's app in Chromium verifies it, changes it and goes back. */
export async function checkCoreApp(folder) {
  writeFileSync(join(folder, 'sign.js'), "export * from 'hpurl-core/sign'")
  const { generateKeyPair, sign } = await import(pathToFileURL(join(folder, 'sign.js')))
  const { publicKey, privateKey } = await generateKeyPair()
  cpSync('tests/support/core-app.js', join(folder, 'app.js'))
  const server = await serve({
    ...(await buildSite(pathToFileURL(`${folder}/`), { bundle: ['app.js'] })),
    'index.html': `<!doctype html><main data-key="${publicKey}"></main><script type="module" src="app.js"></script>`,
  })
  const browser = await launch('chromium')
  try {
    const page = await browser.newPage()
    const shows = (text) =>
      page.waitForFunction((wanted) => document.querySelector('button')?.textContent === wanted, {}, text)
    await page.goto(await sign(`${server.url}#?team=Owls`, privateKey))
    await shows('Owls, page 1')
    await page.click('button')
    await shows('failed, page 2')
    await page.evaluate(() => history.back())
    await shows('Owls, page 1')
  } finally {
    await browser.close()
    server.close()
  }
  console.log('A router app and a signed link work from hpurl-core')
}
