import { useRouter } from 'next/router'
import { NextSearch } from '../../NextSearch.jsx'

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
