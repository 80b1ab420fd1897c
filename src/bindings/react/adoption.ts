import { useEffect, useRef } from 'react'
import type { AnyView } from '../../schema/view.js'
import type { Adapter } from '../../store/adapter.js'
import { pageAdapter } from '../../store/adapters/page.js'
import { adopt, foresee } from '../../store/adoption.js'

/** Adopts an old link once the component has mounted. Its children read the new link from their first render. */
export function useAdoption(views: readonly AnyView[] | undefined, adapter: Adapter = pageAdapter): void {
  const isMounted = useRef(false)
  if (views && !isMounted.current) foresee(views, adapter, adapter.linkToRender?.(true))
  useEffect(() => {
    if (views && !isMounted.current) adopt(views, adapter)
    isMounted.current = true
  })
}
