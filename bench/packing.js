import { readFileSync } from 'node:fs'
import { pack } from 'hpurl/pack'
import lzString from 'lz-string'

const read = (path) => readFileSync(new URL(`../${path}`, import.meta.url), 'utf8')

/** Real files, whole and cut to 5 KB. lz-string gets the text as it is, without JSON's escapes. */
export function packing() {
  const code = read('src/documents/formats/html/scanner.ts')
  const markdown = read('docs/signing.md')
  const manual = read('node_modules/commander/Readme.md')
  const { packages } = JSON.parse(read('package-lock.json'))
  const entries = Object.entries(packages).map(([name, { version, license, engines }]) => ({
    name,
    version,
    license,
    engines,
  }))
  const first5KB = entries.slice(
    0,
    entries.findIndex((_, count) => JSON.stringify(entries.slice(0, count)).length > 5120),
  )
  const samples = [
    ['source code', code.slice(0, 5120)],
    ['source code', code],
    ['JSON', first5KB],
    ['JSON', entries],
    ['Markdown', markdown.slice(0, 5120)],
    ['Markdown', markdown],
    ["commander's README", manual.slice(0, 5120)],
    ["commander's README", manual],
  ]
  return samples.map(([name, value]) => {
    const text = typeof value === 'string' ? value : JSON.stringify(value)
    return {
      work: `${name}, ${Math.round(text.length / 1024)} KB`,
      ratio: pack(value).length / lzString.compressToEncodedURIComponent(text).length,
    }
  })
}
