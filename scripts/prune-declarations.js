// The compiler declares every file, and users' types can reach only those that an entry point leads to.
import { readdirSync, readFileSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'

const IMPORTED = /(?:from |import ?\(?)['"](\.[^'"]*)\.js['"]/g

export function pruneDeclarations() {
  const { exports, imports } = JSON.parse(readFileSync('package.json', 'utf8'))
  const entries = JSON.stringify([exports, imports]).match(/dist\/[\w/-]+(?=\.js")/g)
  const reached = new Set(entries.map((path) => join(`${path}.d.ts`)))
  for (const file of reached) {
    for (const [, path] of readFileSync(file, 'utf8').matchAll(IMPORTED))
      reached.add(join(dirname(file), `${path}.d.ts`))
  }
  for (const name of readdirSync('dist', { recursive: true })) {
    const file = join('dist', name)
    if (file.endsWith('.d.ts') && !reached.has(file)) rmSync(file)
  }
}
