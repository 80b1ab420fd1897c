'use client'

export { HashParamsProvider } from './app-router.js'
