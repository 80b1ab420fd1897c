'use client'

import { useRouter } from 'next/navigation'
import { useActionState } from 'react'
import { Submit } from '../../shared/Search.jsx'
import { NextSearch } from '../NextSearch.jsx'

export function AppSearch({ save, submit = () => {}, ...props }) {
  const router = useRouter()
  const [result, action] = useActionState(submit)
  return (
    <NextSearch {...props} router={router} refresh={() => router.refresh()}>
      <button id="save" type="button" onClick={() => save?.()}>
        Save, by a server action
      </button>
      <form action={action}>
        <Submit error={result?.error} />
      </form>
    </NextSearch>
  )
}
