import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { buildPlayground } from './site.js'

const folder = new URL('dist/', import.meta.url)
rmSync(folder, { recursive: true, force: true })
mkdirSync(folder)
for (const [name, content] of Object.entries(await buildPlayground()))
  writeFileSync(new URL(name, folder), content)
console.log('Wrote playground/dist')
