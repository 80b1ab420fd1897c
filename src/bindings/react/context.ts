import { createContext } from 'react'
import type { Adapter } from '../../store/adapter.js'

export const AdapterContext = /* @__PURE__ */ createContext<Adapter | undefined>(undefined)
