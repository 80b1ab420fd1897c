'use client'

export { HashParamsProvider } from './provider.js'
