import { useRouter } from 'next/router'
import { NextSearch } from '../../NextSearch.jsx'

export const getServerSideProps = () => ({ props: { loadedAt: Date.now() } })

export default function Home({ loadedAt }) {
  const router = useRouter()
  // This router loads nothing for a link that differs in its fragment alone.
  const refresh = () =>
    router.replace({ query: { at: loadedAt }, hash: location.hash }, undefined, { scroll: false })
  return (
    <NextSearch
      name="Home"
      away="/classic/about#?q=hawk"
      loadedAt={loadedAt}
      here="/classic"
      router={router}
      tab={router.query.tab}
      refresh={refresh}
    />
  )
}
