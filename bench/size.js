// Gzipped bytes of a minified browser bundle. As a script, it fails if a bundle is over its budget.
import { fileURLToPath } from 'node:url'
import { gzipSync } from 'node:zlib'
import { build } from 'esbuild'

const from = (path, names = '*') => `export ${names === '*' ? names : `{ ${names} }`} from '${path}';`

/** [name, entry, budget, a peer's name and entry] */
const BUNDLES = [
  [
    'parse, get and update',
    from('hpurl', 'parse, get, update'),
    // About fast-querystring's 1,839. A fifth of it is the decoder that throws nothing.
    1900,
    'ufo',
    from('ufo', 'getQuery, withQuery, withFragment'),
  ],
  ['verify', from('hpurl/sign', 'verify'), 4300, 'jose', from('jose', 'jwtVerify, importJWK')],
  [
    'React hook, string and integer',
    from('hpurl/react', 'useHashParams') + from('hpurl/schema', 'defineParams, string, integer'),
    6400,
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
    // Most of it is the tables of the Encoding Standard's Chinese, Japanese and Korean encodings.
    'hpurl/documents': 165000,
  }).map(([path, budget]) => [`all of ${path}`, from(path), budget]),
]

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

async function sizeOf(contents) {
  const stdin = { contents, resolveDir: fileURLToPath(new URL('.', import.meta.url)) }
  const { outputFiles } = await build({
    stdin,
    external,
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
  })
  return gzipSync(outputFiles[0].contents, { level: 9 }).length
}

export const sizes = () =>
  Promise.all(
    BUNDLES.map(async ([work, entry, budget, peer, peerEntry]) => ({
      work,
      bytes: await sizeOf(entry),
      budget,
      peer,
      peerBytes: peer && (await sizeOf(peerEntry)),
    })),
  )

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const { work, bytes, budget } of await sizes()) {
    console.log(`${bytes > budget ? 'OVER' : 'ok  '} ${work}: ${bytes} of ${budget} bytes`)
    if (bytes > budget) process.exitCode = 1
  }
}
