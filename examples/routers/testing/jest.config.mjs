export default {
  testEnvironment: 'jsdom',
  // hpurl is ES modules only, so Babel has to see it too.
  transformIgnorePatterns: ['/node_modules/(?!hpurl/)'],
  testMatch: ['**/*.test.jsx'],
}
