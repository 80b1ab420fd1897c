export { NuqsAdapter as HashParamsProvider } from 'nuqs/adapters/next/pages'
