import { flushPromises, mount } from '@vue/test-utils'
import { integer } from 'hpurl/schema'
import { memoryAdapter } from 'hpurl/store'
import { hashParamsPlugin, useHashParam } from 'hpurl/vue'

const Pager = {
  setup: () => ({ page: useHashParam('page', integer({ default: 1 })) }),
  template: '<button @click="page++">Page {{ page }}</button>',
}

test('a click turns the page', async () => {
  const adapter = memoryAdapter('/birds#?page=2')
  const pager = mount(Pager, { global: { plugins: [hashParamsPlugin(adapter)] } })
  await pager.trigger('click')
  await flushPromises()
  expect([pager.text(), adapter.read()]).toEqual(['Page 3', '/birds#?page=3'])
  pager.unmount()
})
