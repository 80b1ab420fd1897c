import type { InjectionKey } from 'vue'
import type { Adapter } from '../../store/adapter.js'

export const ADAPTER: InjectionKey<Adapter | undefined> = /* @__PURE__ */ Symbol('hpurl adapter')
