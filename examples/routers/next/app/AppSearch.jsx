'use client'

import { useRouter } from 'next/navigation'
import { NextSearch } from '../NextSearch.jsx'

export function AppSearch({ save, ...props }) {
  const router = useRouter()
  return (
    <NextSearch {...props} navigate={router.push} refresh={() => router.refresh()}>
      <button id="save" type="button" onClick={() => save?.()}>
        Save, by a server action
      </button>
    </NextSearch>
  )
}
