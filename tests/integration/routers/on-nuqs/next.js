import { NuqsAdapter } from 'nuqs/adapters/next/app'
import { createElement, Suspense } from 'react'

/** nuqs reads the search, which on a static page Next allows only under `Suspense`. */
export const HashParamsProvider = ({ children }) =>
  createElement(Suspense, null, createElement(NuqsAdapter, null, children))
