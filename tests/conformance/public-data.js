import { readFileSync } from 'node:fs'
import { join } from 'node:path'

// Other people's data, which is not part of this repository. docs/contributing.md lists it.
const folder = process.env.HPURL_PUBLIC_DATA ?? '../shared/public'

export const publicData = (name) => JSON.parse(readFileSync(join(folder, `${name}.json`), 'utf8'))
