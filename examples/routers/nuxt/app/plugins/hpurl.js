import { hashParamsPlugin } from 'hpurl/vue'
import { order } from '../../../shared/view.js'

export default defineNuxtPlugin(({ vueApp }) => {
  vueApp.use(hashParamsPlugin(useRouter(), { adopt: [order] }))
})
