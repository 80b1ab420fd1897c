import { hashParamsPlugin } from 'hpurl/vue'

export default defineNuxtPlugin(({ vueApp }) => {
  vueApp.use(hashParamsPlugin(useRouter()))
})
