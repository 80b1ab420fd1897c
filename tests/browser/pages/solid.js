import { string } from 'hpurl/schema'
import { createHashParam, HashParamsProvider } from 'hpurl/solid'
import { memoryAdapter } from 'hpurl/store'
import { createComponent } from 'solid-js'
import { render } from 'solid-js/web'

function Search(options) {
  const [q, setQ, { settled }] = createHashParam('q', string({ default: 'none' }), options)
  const text = () => `${q()} ${settled()}`
  Object.assign(globalThis, { setQ, firstText: text() })
  return text
}

const withNoRouter = () => createComponent(Search, { adopt: true, debounce: 50 })

const inMemory = () =>
  createComponent(HashParamsProvider, {
    adapter: memoryAdapter('#?q=memory'),
    get children() {
      return createComponent(Search, {})
    },
  })

render(location.pathname.includes('memory') ? inMemory : withNoRouter, document.querySelector('main'))
