// Packs hpurl-core: the built package without `documents`, `check` and the command, and so without their parsers.
// Prints the tarball's path. An argument names the folder to put it in.
import { execFileSync } from 'node:child_process'
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'

const destination = resolve(process.argv[2] ?? '.')
process.chdir(fileURLToPath(new URL('..', import.meta.url)))

const LEFT_OUT = ['documents', 'check', 'cli']
const README = `# hpurl-core

Typed, signed and shareable parameters in a URL's fragment. This is \`hpurl\` without \`hpurl/documents\`, \`hpurl/check\`
and the command, built from the same source. Its only dependency is fflate.

\`\`\`js
import { update } from 'hpurl-core'

update('/shop#?q=owl', { page: 2 }) // '/shop#?q=owl&page=2'
\`\`\`

The manual comes with \`hpurl\`: where it says \`hpurl/react\`, import \`hpurl-core/react\`. Use one of the two packages in
a page, since each has its own queue of writes to the address.
`

const { bin, scripts, devDependencies, overrides, ...whole } = JSON.parse(
  readFileSync('package.json', 'utf8'),
)
const isKept = (path) => !LEFT_OUT.includes(path.split(/[/\\]/)[1])
const isOwnFile = (path) => path.startsWith('./') && isKept(path.slice(2))
const manifest = {
  ...whole,
  name: 'hpurl-core',
  files: whole.files.filter((path) => /^(dist|tests)/.test(path)),
  exports: Object.fromEntries(Object.entries(whole.exports).filter(([path]) => isKept(path))),
  imports: Object.fromEntries(Object.entries(whole.imports).filter(([, to]) => isOwnFile(to.default))),
  dependencies: { fflate: whole.dependencies.fflate },
}

const folder = mkdtempSync(join(tmpdir(), 'hpurl-core-'))
try {
  for (const path of [...manifest.files, 'LICENSE']) {
    cpSync(path, join(folder, path), { recursive: true, filter: isKept })
  }
  writeFileSync(join(folder, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`)
  writeFileSync(join(folder, 'README.md'), README)
  const packed = execFileSync('npm', ['pack', '--json', '--pack-destination', destination], { cwd: folder })
  console.log(join(destination, JSON.parse(packed)[0].filename))
} finally {
  rmSync(folder, { recursive: true })
}
