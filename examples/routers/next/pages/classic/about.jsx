import { useRouter } from 'next/router'
import { NextSearch } from '../../NextSearch.jsx'

export default function About() {
  return <NextSearch name="About" away="/classic" navigate={useRouter().push} loadedAt="build time" />
}
