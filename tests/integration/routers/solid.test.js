import { describe, expect, test } from 'vitest'
import { runApp, runViteAppWithSettings } from './apps.js'
import { SOLID_ROUTER } from './examples.js'
import { scenarios } from './scenarios.js'

const withSettings = runViteAppWithSettings('solid')

describe.each(['history', 'hash'])('%s mode', (mode) =>
  scenarios({ ...withSettings({ mode }), ...SOLID_ROUTER }),
)

describe('rendered on a server', () => {
  const app = runApp('solid', {
    // Solid's Vite plugin looks for the `solid` export condition among an app's declared dependencies.
    build: 'npm pkg set "dependencies.hpurl=*" && npm run build',
    start: 'node dist/server/server.js',
  })

  test('the server renders the defaults', async () => {
    const html = await fetch(app.origin).then((response) => response.text())
    expect(html).toMatch(/aria-busy="true".*\{"q":"","page":1,"tags":\[\]\}/s)
  })

  scenarios({ app, does: ['adopt'], browsers: ['chromium'] })
})
