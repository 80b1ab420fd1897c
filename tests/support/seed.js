import fc from 'fast-check'

fc.configureGlobal({ seed: 20250729, numRuns: 300 })
