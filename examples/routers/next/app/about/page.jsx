import { AppSearch } from '../AppSearch.jsx'

// A static page.
export default function About() {
  return <AppSearch name="About" here="/about" away="/" loadedAt="build time" />
}
