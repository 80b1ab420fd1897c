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
        globalSetup,
      }),
      project('conformance', { include: ['tests/conformance/*.test.js'] }),
    ],
  },
})
