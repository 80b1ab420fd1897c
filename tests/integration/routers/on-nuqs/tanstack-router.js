export { NuqsAdapter as HashParamsProvider } from 'nuqs/adapters/tanstack-router'
