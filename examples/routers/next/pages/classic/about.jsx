import { useRouter } from 'next/router'
import { NextSearch } from '../../NextSearch.jsx'

// A static page, whose data the router has to fetch.
export const getStaticProps = () => ({ props: {} })

export default function About() {
  return (
    <NextSearch
      name="About"
      away="/classic"
      here="/classic/about"
      router={useRouter()}
      loadedAt="build time"
    />
  )
}
