import { InjectionToken } from '@angular/core'
import type { Adapter } from '../../store/adapter.js'

export const ADAPTER = /* @__PURE__ */ new InjectionToken<Adapter | undefined>('hpurl adapter')
