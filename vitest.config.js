import { defineConfig } from 'vitest/config'

// The limits only catch a hang: no test asserts a speed.
const project = (name, options) => ({
  test: {
    name,
    setupFiles: ['tests/support/seed.js'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Tests run the built package as Node loads it.
    server: { deps: { external: [/\/dist\//] } },
    ...options,
  },
})

const globalSetup = 'tests/support/install-browsers.js'

export default defineConfig({
  test: {
    projects: [
      project('node', {
        include: ['tests/**/*.test.js'],
        exclude: ['tests/browser/**', 'tests/conformance/**', 'tests/integration/**'],
      }),
      project('browser', { include: ['tests/browser/*.test.js'], globalSetup }),
      project('integration', {
        include: ['tests/integration/*.test.js', 'tests/integration/*/*.test.js'],
        exclude: ['tests/integration/routers/**'],
        globalSetup: [globalSetup, 'tests/integration/server/install.js'],
      }),
      project('routers', {
        include: ['tests/integration/routers/*.test.js'],
        globalSetup: [globalSetup, 'tests/integration/routers/install.js'],
        hookTimeout: 600_000,
        // About one scenario in a thousand loses a Back or a scroll, for a cause that is not known. One that fails twice fails.
        retry: 1,
        chaiConfig: { truncateThreshold: 400 },
      }),
      project('conformance', { include: ['tests/conformance/*.test.js'] }),
    ],
  },
})
