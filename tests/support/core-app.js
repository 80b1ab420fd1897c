// A React Router app that is bundled outside the checkout, with hpurl-core as its only copy of the library.
import { useHashParam, useSignedParams } from 'hpurl-core/react'
import { HashParamsProvider } from 'hpurl-core/react-router'
import { defineParams, integer, string } from 'hpurl-core/schema'
import { verify } from 'hpurl-core/sign'
import { createSignedStore } from 'hpurl-core/store'
import { createElement as h } from 'react'
import { createRoot } from 'react-dom/client'
import { BrowserRouter } from 'react-router'

const main = document.querySelector('main')
const invite = createSignedStore(defineParams({ team: string() }), (link) => verify(link, main.dataset.key))

function Page() {
  const [page, setPage] = useHashParam('page', integer({ default: 1 }), { history: 'push' })
  const { status, values } = useSignedParams(invite)
  return h(
    'button',
    { type: 'button', onClick: () => setPage(page + 1) },
    `${values?.team ?? status}, page ${page}`,
  )
}

createRoot(main).render(h(BrowserRouter, null, h(HashParamsProvider, null, h(Page))))
