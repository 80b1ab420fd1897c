'use client'

import { HashParamsProvider } from 'hpurl/next'
import { order } from '../../shared/view.js'

/** A view holds functions, which a server component cannot pass on. */
export const Provider = ({ children }) => <HashParamsProvider adopt={[order]}>{children}</HashParamsProvider>
