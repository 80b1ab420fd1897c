// Gzipped bytes of a minified browser bundle. As a script, it fails if a bundle has grown past its limit.
import { resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { gzipSync } from 'node:zlib'
import { build } from 'esbuild'

const from = (path, names = '*') => `export ${names === '*' ? names : `{ ${names} }`} from '${path}';`

/** [name, entry, budget, a peer's name and entry] */
const BUNDLES = [
  [
    'parse, get and update',
    from('hpurl', 'parse, get, update'),
    1800,
    'ufo',
    from('ufo', 'getQuery, withQuery, withFragment'),
  ],
  ['verify', from('hpurl/sign', 'verify'), 4600, 'jose', from('jose', 'jwtVerify, importJWK')],
  [
    'React hook, string and integer',
    from('hpurl/react', 'useHashParams') + from('hpurl/schema', 'defineParams, string, integer'),
    5500,
    'nuqs',
    from('nuqs', 'useQueryStates, parseAsString, parseAsInteger') +
      from('nuqs/adapters/react', 'NuqsAdapter'),
  ],
  [
    'React hook, string and list',
    from('hpurl/react', 'useHashParams') + from('hpurl/schema', 'defineParams, string, list'),
    6800,
  ],
  ['one convention: parseCsv', from('hpurl/fragments', 'parseCsv'), 1200],
  ...Object.entries({
    hpurl: 2800,
    'hpurl/sign': 10800,
    'hpurl/server': 10000,
    'hpurl/schema': 5400,
    'hpurl/store': 9200,
    'hpurl/react': 7800,
    'hpurl/vue': 8200,
    'hpurl/pack': 6600,
    'hpurl/seal': 2600,
    'hpurl/frames': 4000,
    'hpurl/fragments': 15500,
    'hpurl/page': 24000,
  }).map(([path, budget]) => [`all of ${path}`, from(path), budget]),
  ['hpurl/documents, before any type', from('hpurl/documents'), 45000],
]

/**
 * The rows that plain code does not fit into their budgets, each with the size that it must not grow past.
 * docs/performance.md says why each is over. A budget is never raised to fit.
 */
const OVER_BUDGET = {
  verify: 4900,
  'React hook, string and integer': 7100,
  'React hook, string and list': 7550,
  'all of hpurl/sign': 11900,
  'all of hpurl/server': 16800,
  'all of hpurl/schema': 5900,
  'all of hpurl/store': 12100,
  'all of hpurl/react': 10750,
  'all of hpurl/vue': 11350,
}

// Frameworks are the app's. The document parsers are loaded one by one, when a file of their type comes.
const external = [
  'react',
  'react-dom',
  'vue',
  'unpdf',
  'parse5',
  '@xmldom/xmldom',
  'xpath',
  're2js',
  'yaml',
  'markdown-it',
  'github-slugger',
  'entities/*',
  '#csv-parse',
  '@noble/hashes/*',
]

function bundle(contents) {
  const stdin = { contents, resolveDir: fileURLToPath(new URL('.', import.meta.url)) }
  const options = { bundle: true, minify: true, format: 'esm', outdir: 'out', metafile: true, write: false }
  return build({ stdin, external, splitting: true, ...options })
}

/** What a page loads at once: the entry and the chunks that it imports, but not those that it may load later. */
async function sizeOf(contents) {
  const { outputFiles, metafile } = await bundle(contents)
  const loaded = new Set(['out/stdin.js'])
  for (const path of loaded) {
    for (const next of metafile.outputs[path].imports) {
      if (next.kind === 'import-statement' && !next.external) loaded.add(next.path)
    }
  }
  const texts = [...loaded].map((path) => outputFiles.find((file) => file.path === resolve(path)).text)
  return gzipSync(texts.join(''), { level: 9 }).length
}

export const sizes = () =>
  Promise.all(
    BUNDLES.map(async ([work, entry, budget, peer, peerEntry]) => ({
      work,
      bytes: await sizeOf(entry),
      budget,
      limit: OVER_BUDGET[work] ?? budget,
      peer,
      peerBytes: peer && (await sizeOf(peerEntry)),
    })),
  )

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const { work, bytes, budget, limit } of await sizes()) {
    const verdict = bytes > limit ? 'FAIL' : bytes > budget ? 'over' : 'ok  '
    const guard = limit > budget ? `, and held to ${limit}` : ''
    console.log(`${verdict} ${work}: ${bytes} of ${budget} bytes${guard}`)
    if (bytes > limit) process.exitCode = 1
  }
}
