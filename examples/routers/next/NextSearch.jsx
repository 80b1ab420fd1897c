import Link from 'next/link'
import { createContext, useContext, useState } from 'react'
import { Lock, Refresh, Search, Tabs } from '../shared/Search.jsx'
import { withOtherTab } from '../shared/view.js'

const Locked = createContext(false)

function GuardedLink({ to, ...props }) {
  const locked = useContext(Locked)
  return (
    <Link href={to} prefetch={false} onNavigate={(event) => locked && event.preventDefault()} {...props} />
  )
}

export function NextSearch({ router, tab, loadedAt, refresh, children, ...props }) {
  const [locked, setLocked] = useState(false)
  const navigate = (to, options) => (options?.replace ? router.replace(to) : router.push(to))
  return (
    <Locked value={locked}>
      <Search Link={GuardedLink} navigate={navigate} {...props}>
        <Lock locked={locked} onChange={setLocked} />
        <Refresh loadedAt={loadedAt} onClick={refresh} />
        <Tabs tab={tab} onToggle={() => router.push(`?${withOtherTab(location.search)}`)}>
          <GuardedLink id="tabs" to={`?tab=${Number(tab ?? 1) + 1}`}>
            Next tab
          </GuardedLink>
        </Tabs>
        {children}
      </Search>
    </Locked>
  )
}
