import Link from 'next/link'
import { createContext, useContext, useState } from 'react'
import { Lock, Refresh, Search } from '../shared/Search.jsx'

const Locked = createContext(false)

function GuardedLink({ to, ...props }) {
  const locked = useContext(Locked)
  return (
    <Link href={to} prefetch={false} onNavigate={(event) => locked && event.preventDefault()} {...props} />
  )
}

export function NextSearch({ loadedAt, refresh, children, ...props }) {
  const [locked, setLocked] = useState(false)
  return (
    <Locked value={locked}>
      <Search Link={GuardedLink} {...props}>
        <Lock locked={locked} onChange={setLocked} />
        <Refresh loadedAt={loadedAt} onClick={refresh} />
        {children}
      </Search>
    </Locked>
  )
}
