export { NuqsAdapter as HashParamsProvider } from 'nuqs/adapters/react-router/v7'
