import { defineConfig } from 'vitest/config'

// The limits only catch a hang: no test asserts a speed.
const project = (name, include, exclude = []) => ({
  test: {
    name,
    include,
    exclude,
    setupFiles: ['tests/support/seed.js'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Tests run the built package as Node loads it.
    server: { deps: { external: [/\/dist\//] } },
  },
})

export default defineConfig({
  test: {
    projects: [
      project(
        'node',
        ['tests/**/*.test.js'],
        ['tests/browser/**', 'tests/conformance/**', 'tests/integration/**'],
      ),
      project('browser', ['tests/browser/*.test.js']),
      project('integration', ['tests/integration/*.test.js', 'tests/integration/*/*.test.js']),
      project('conformance', ['tests/conformance/*.test.js']),
    ],
  },
})
