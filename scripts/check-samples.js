// Checks every code sample in the README, in docs/ and in the doc comments.
// TypeScript is type-checked, and run if a line ends in `// value`. A console session is run and compared.
// Arguments narrow the check to the files whose paths start with them.
import assert from 'node:assert/strict'
import { execFileSync, spawnSync } from 'node:child_process'
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { delimiter, dirname, join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { transformSync } from 'esbuild'
import { compile } from 'svelte/compiler'
import { compileScript, parse } from 'vue/compiler-sfc'
import { parse as parseYaml } from 'yaml'
import { fromConda } from './tools.js'

// Inside the package, so that "hpurl" resolves to it.
const scratch = resolve('.samples')
const read = (path) => readFileSync(path, 'utf8')
const manifest = JSON.parse(read('package.json'))
const filesIn = (folder, extension) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(extension))
    .map((name) => join(folder, name))

// The reference repeats the doc comments' examples, which are checked where they stand.
const pages = ['README.md', ...filesIn('docs', '.md')].filter((file) => !file.endsWith('reference.md'))
const blocks = pages.flatMap((file) =>
  [...read(file).matchAll(/^```(\w*)\n(.*?)^```/gms)].map(([, language, code]) => ({ file, language, code })),
)

/** A doc comment's example leaves out its imports, so they are added: its own folder's first. */
function withImports(code, file) {
  const entries = Object.entries(manifest.exports).filter(([, { types }]) => types && existsSync(types))
  const isOwn = ([, { types }]) => file.replace('src', './dist').startsWith(`${dirname(types)}/`)
  const imports = new Map()
  for (const [path, { types }] of [...entries.filter(isOwn).reverse(), ...entries]) {
    const names = [
      ...read(types).matchAll(/^export (?:type )?\{(.*)\}|^export declare function (\w+)/gm),
    ].flatMap((found) => (found[1] ?? found[2]).match(/\w+(?=\s*(,|$))/g) ?? [])
    for (const name of names) if (!imports.has(name)) imports.set(name, `hpurl${path.slice(1)}`)
  }
  const used = [...imports].filter(
    ([name]) => new RegExp(`\\b${name}\\b`).test(code) && !new RegExp(`const ${name}\\b`).test(code),
  )
  return used.map(([name, path]) => `import { ${name} } from '${path}'\n`).join('') + code
}

const examples = filesIn('src', '.ts').flatMap((file) =>
  [...read(file).matchAll(/@example\n(.*?) \*\//gs)].map(([, code]) => ({
    file,
    language: 'tsx',
    code: withImports(code.replace(/^ \* ?/gm, ''), file),
  })),
)

const CLAIM = /^(?!const |type |\s)(.+?) \/\/ ((?:[[{'\d-]|true|false|null).*)$/gm

async function checkTypeScript(samples) {
  const nameOf = ({ file }, index) => join(scratch, `${file.replace(/\W/g, '-')}-${index}`)
  for (const [index, sample] of samples.entries())
    writeFileSync(`${nameOf(sample, index)}.tsx`, `${sample.code}\nexport {}\n`)
  const compilerOptions = {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    module: 'nodenext',
    target: 'es2024',
    jsx: 'react-jsx',
    types: ['node'],
  }
  writeFileSync(join(scratch, 'tsconfig.json'), JSON.stringify({ compilerOptions }))
  execFileSync('node_modules/.bin/tsc', ['-p', scratch], { stdio: 'inherit' })

  globalThis.claim = (actual, expected, file) =>
    assert.deepEqual(JSON.parse(JSON.stringify(actual)), expected, file)
  for (const [index, sample] of samples.entries()) {
    const checked = sample.code.replace(
      CLAIM,
      (_, actual, expected) => `;claim(${actual}, ${expected}, '${sample.file}')`,
    )
    if (checked === sample.code) continue
    writeFileSync(`${nameOf(sample, index)}.js`, transformSync(checked, { loader: 'tsx' }).code)
    await import(pathToFileURL(`${nameOf(sample, index)}.js`))
  }
}

/** Each page's sessions run in order, in a folder of their own. "…" in the output stands for any text. */
function checkSession({ file, code }) {
  const cwd = join(scratch, file.replace(/\W/g, '-'))
  cpSync('examples/documents', cwd, { recursive: true })
  const env = { ...process.env, PATH: join(scratch, 'bin') + delimiter + process.env.PATH }
  for (const step of code.split(/^\$ /m).slice(1)) {
    const [command, ...lines] = step.split('\n')
    const { stdout } = spawnSync('sh', ['-c', `exec 2>&1; ${command}`], { cwd, env, encoding: 'utf8' })
    const pattern = lines
      .join('\n')
      .trim()
      .replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
      .replaceAll('…', '[^]*')
    assert.match(stdout.trim(), new RegExp(`^${pattern}$`), `${file}: ${command}\n${stdout}`)
  }
}

const pipeTo = (spec, program, args, input) =>
  execFileSync(join(dirname(fromConda(spec)), program), args, { input })

const CHECKS = {
  console: checkSession,
  // These set up or test the whole project, which CI does itself. Here they must parse, and name real scripts.
  sh({ code }) {
    execFileSync('sh', ['-n', '-c', code])
    for (const [, script] of code.matchAll(/npm (?:run (?:-s )?)?(?!(?:install|pack)(?![\w:]))([\w:]+)/g))
      assert.ok(manifest.scripts[script], script)
  },
  // These come from examples that the integration tests run. Here they must parse.
  js: ({ code }) => transformSync(code),
  jsx: ({ code }) => transformSync(code, { loader: 'jsx' }),
  html({ code }) {
    for (const [, script] of code.matchAll(/<script>(.*?)<\/script>/gs)) transformSync(script)
    for (const [, path] of code.matchAll(/"node_modules\/hpurl\/(.*?)"/g)) assert.ok(existsSync(path), path)
  },
  python: ({ code }) =>
    pipeTo('cryptography', 'python3', ['-c', 'import ast; ast.parse(open(0).read())'], code),
  go: ({ code }) => pipeTo('go-nocgo', 'gofmt', [], code),
  json: ({ code }) => JSON.parse(code),
  yaml: ({ code }) => parseYaml(code),
  svelte: ({ code }) => compile(code, {}),
  vue: ({ code }) => compileScript(parse(code).descriptor, { id: 'sample', inlineTemplate: true }),
}

rmSync(scratch, { recursive: true, force: true })
mkdirSync(join(scratch, 'bin'), { recursive: true })
symlinkSync(resolve('dist/cli/main.js'), join(scratch, 'bin/hpurl'))
// "text" is for grammars and formats, which are not code. The ledgers' tests run the "sql" on PostgreSQL.
const chosen = process.argv.slice(2)
const samples = [...blocks.filter(({ language }) => !/^(text|sql)$/.test(language)), ...examples].filter(
  ({ file }) => chosen.length === 0 || chosen.some((start) => file.startsWith(start)),
)
const isTypeScript = ({ language }) => /^tsx?$/.test(language)
if (samples.some(isTypeScript)) await checkTypeScript(samples.filter(isTypeScript))
for (const sample of samples.filter((candidate) => !isTypeScript(candidate))) {
  assert.ok(CHECKS[sample.language], `${sample.file}: no check for "${sample.language}" samples`)
  CHECKS[sample.language](sample)
}
rmSync(scratch, { recursive: true })
console.log(`${samples.length} code samples check`)
