import { byId } from './dom.js'
import { change, onState, TABS } from './state/state.js'

export function setUpTabs(): void {
  for (const [index, tab] of TABS.entries()) {
    const button = byId(`tab-${tab}`)
    button.onclick = () => change({ tab })
    button.onkeydown = ({ key }) => {
      const place = { ArrowLeft: index - 1, ArrowRight: (index + 1) % TABS.length, Home: 0, End: -1 }[key]
      const next = place === undefined ? undefined : TABS.at(place)
      if (!next) return true
      change({ tab: next })
      byId(`tab-${next}`).focus()
      return false
    }
    onState((state) => {
      byId(tab).hidden = state.tab !== tab
      Object.assign(button, { ariaSelected: `${state.tab === tab}`, tabIndex: state.tab === tab ? 0 : -1 })
    })
  }
}
