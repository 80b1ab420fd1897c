import { Link, useSearchParams } from 'react-router'
import { Tabs } from '../shared/Search.jsx'
import { withOtherTab } from '../shared/view.js'

export function SearchTabs() {
  const [params, setParams] = useSearchParams()
  return (
    <Tabs tab={params.get('tab')} onToggle={() => setParams(withOtherTab)}>
      <Link id="tabs" to={`?tab=${Number(params.get('tab') ?? 1) + 1}`}>
        Next tab
      </Link>
    </Tabs>
  )
}
