// Writes docs/reference.md from the doc comments, as the built declarations carry them.
// With --check it writes nothing, and fails if the page is stale.
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'

const PAGE = 'docs/reference.md'
const LONGEST_SIGNATURE = 160
const INTRODUCTION = `# Reference

Every export, with the comment that your editor shows for it. The examples leave out their imports.
\`npm run reference\` writes this page from the source.`

const read = (path) => readFileSync(path, 'utf8')
const oneLine = (code) => code.replace(/\s+/g, ' ').replace(/;? ?$/, '')

/** `[name, name in the other file, that file]` for each `export { … } from`. */
const reexportsIn = (file) =>
  [...read(file).matchAll(/^export (?:type )?\{([^}]*)\} from '(\..*)\.js'/gm)].flatMap(([, list, from]) =>
    [...list.matchAll(/(?:type )?(\w+)(?: as (\w+))?/g)].map(([, original, name = original]) => [
      name,
      original,
      join(dirname(file), `${from}.d.ts`),
    ]),
  )

/** A declaration runs until the next line that starts another, or a comment. */
const DECLARATION =
  /(?:^\/\*\*((?:(?!\*\/).)*)\*\/\n)?^export (?:declare )?((?:abstract )?(function|const|class|interface|type) (\w+).*?)\n(?=[a-z/]|(?!.))/gms

const declarationsIn = (file) =>
  [...read(file).matchAll(DECLARATION)].map(([, comment = '', code, kind, name]) => ({
    name,
    kind,
    code,
    comment,
  }))

/** Overloads are one export, which has the first comment that does not deprecate. */
function exportsOf(file) {
  const declared = declarationsIn(file)
  const own = [...new Set(declared.map(({ name }) => name))].map((name) => {
    const overloads = declared.filter((declaration) => declaration.name === name)
    const { kind, comment } =
      overloads.find(({ comment }) => comment && !comment.includes('@deprecated')) ?? overloads[0]
    return { name, kind, comment, signatures: overloads.map(({ code }) => oneLine(code)) }
  })
  const passedOn = reexportsIn(file).map(([name, original, from]) => {
    const found = exportsOf(from).find((candidate) => candidate.name === original)
    if (!found) throw new Error(`${from} does not declare ${original}`)
    return { ...found, name }
  })
  return [...own, ...passedOn]
}

function sectionOf({ name, comment, signatures }) {
  const [summary, ...examples] = comment.replace(/^ \* ?/gm, '').split(/(?<=^|\s)@example\b/m)
  if (!summary.trim() || examples.length === 0)
    throw new Error(`${name} needs a doc comment with an @example`)
  const isShort = (signature) => signature.length <= LONGEST_SIGNATURE && !/\/\*\*|import\(|`/.test(signature)
  return [
    `### ${name}`,
    ...(signatures.every(isShort) ? signatures.map((signature) => `\`${signature}\``) : []),
    summary.trim(),
    ...examples.map((example) => `\`\`\`tsx\n${example.trim()}\n\`\`\``),
  ].join('\n\n')
}

const isType = ({ kind }) => kind === 'interface' || kind === 'type'
const valuesFirst = (a, b) => isType(a) - isType(b) || a.name.localeCompare(b.name, 'en')

function referencePage() {
  const { name, exports } = JSON.parse(read('package.json'))
  const entryPoints = Object.entries(exports)
    .filter(([, { types }]) => types)
    .map(([path, { types }]) => ({ title: name + path.slice(1), all: exportsOf(types).sort(valuesFirst) }))
  const contents = entryPoints.map(({ title, all }) => {
    const values = all.filter((found) => !isType(found)).map((found) => `\`${found.name}\``)
    return `- [${title}](#${title.replaceAll('/', '')}): ${values.join(', ')}`
  })
  const chapters = entryPoints.flatMap(({ title, all }) => [`## ${title}`, ...all.map(sectionOf)])
  return `${[INTRODUCTION, contents.join('\n'), ...chapters].join('\n\n')}\n`
}

const page = referencePage()
if (!process.argv.includes('--check')) writeFileSync(PAGE, page)
else if (!existsSync(PAGE) || read(PAGE) !== page) {
  console.error(`${PAGE} is stale. Run: npm run reference`)
  process.exitCode = 1
}
