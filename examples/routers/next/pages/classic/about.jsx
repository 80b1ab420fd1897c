import { NextSearch } from '../../NextSearch.jsx'

export default function About() {
  return <NextSearch name="About" away="/classic" loadedAt="build time" />
}
