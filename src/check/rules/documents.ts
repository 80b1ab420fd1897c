import { HpurlError } from '../../base/error.js'
import { percentDecode } from '../../core/decode.js'
import { isForScripts, selectsInPage } from '../../documents/beyond-ids.js'
import type { OpenDocument } from '../../documents/document.js'
import { openDocument } from '../../documents/document.js'
import { typeNamed } from '../../documents/registry.js'
import { identify } from '../../fragments/identify.js'
import { isFault, type PageLink, type Verdict } from '../graph/link.js'
import { groupBy } from '../group-by.js'
import type { Entry } from '../workspace/entry.js'
import { extensionOf, shownPath } from '../workspace/paths.js'
import { readBytes, readSettings, whyUnreadable } from '../workspace/read.js'
import { escapedLike, type Speller, spellerFor } from './nearest.js'
import { isStyleHook } from './style-hooks.js'

const LINES = /^L\d/
/** Their headings get ids from a renderer that is not known here. */
const RENDERED = new Set(['.rst', '.adoc', '.asciidoc', '.org'])
/** Style sheets select pictures by these. */
const THEME_HOOK = /^(gh-(dark|light)-mode-only|only-(dark|light))$/
/** A picture is shown whatever its fragment, and style sheets place it by these. */
const PLACING = /^((pic_|float|align)-?)?(center|left|right)$/
const COLAB_CELL = /^scrollTo=/
const LFS_POINTER = 'version https://git-lfs.github.com/spec/'

/** A question to a document, and the link that gets the answer. */
export interface DocumentQuestion {
  link: PageLink
  fragment: string
  /** Whether `#L3` is a line, whatever the file's type. */
  asLines?: boolean
}

/** What a fragment that names none of a page's ids asks for. */
export function meaningOf(fragment: string): 'selection' | 'script' | 'id' {
  const readings = identify(`#${fragment}`, { type: 'text/html' })
  if (readings.some(selectsInPage)) return 'selection'
  return readings.some(isForScripts) ? 'script' : 'id'
}

/** The type to open a file as for a fragment, or nothing if no document can answer. */
function typeFor({ name }: Entry, { fragment, asLines }: DocumentQuestion): string | undefined {
  const extension = extensionOf(name)
  const type = typeNamed(extension)
  if (LINES.test(fragment) && !type?.isBinary && (!type || asLines)) return 'text/plain'
  if (!type || (RENDERED.has(extension) && !LINES.test(fragment))) return undefined
  const isPlainName = identify(`#${fragment}`, { type: extension })[0]?.kind === 'id'
  return type.name === 'media' && isPlainName && !fragment.includes('=') ? undefined : extension
}

async function suggestionFor({ link, fragment }: DocumentQuestion, speller: () => Promise<Speller>) {
  const near = link.href.endsWith(`#${fragment}`) ? (await speller())(percentDecode(fragment)) : undefined
  const spelled =
    typeof near === 'object' &&
    !near.isAnother &&
    near.name.replace(/[^/]+/g, (part) => escapedLike(fragment, part))
  return spelled && spelled !== fragment ? link.href.slice(0, -fragment.length) + spelled : undefined
}

async function verdictOf(
  document: OpenDocument,
  question: DocumentQuestion,
  file: Entry,
  speller: () => Promise<Speller>,
): Promise<Verdict> {
  const { status, reason } = await document.follow(`#${question.fragment}`)
  if (status === 'found') return status
  if (status === 'unchecked') return { reason: reason ?? 'Only a program can tell what the fragment means' }
  const message = `${shownPath(file.path)}#${question.fragment}: ${reason ?? 'It is not there'}`
  if (status === 'malformed') return { code: 'MALFORMED_FRAGMENT', message }
  const isName = !/:~:|^L\d|=/.test(question.fragment)
  return {
    code: 'MISSING_TARGET',
    message,
    suggestion: isName ? await suggestionFor(question, speller) : undefined,
  }
}

function verdictOfError(error: unknown, file: Entry): Verdict {
  const code = error instanceof HpurlError ? error.code : undefined
  if (code === 'ENCRYPTED_DOCUMENT') return { reason: 'The document is encrypted' }
  if (readSettings(file).startsWith(LFS_POINTER)) return { reason: 'Git LFS has not fetched the target' }
  if (code === 'DIGEST_MISMATCH') return { code, message: `${shownPath(file.path)}: ${whyUnreadable(error)}` }
  return { code: 'BAD_DOCUMENT', message: `${shownPath(file.path)} cannot be read: ${whyUnreadable(error)}` }
}

async function answer(file: Entry, type: string, questions: DocumentQuestion[]): Promise<void> {
  let opening: Promise<OpenDocument> | undefined
  let anchors: Promise<Speller> | undefined
  // A recording's bytes are never looked at.
  const open = async () => openDocument(typeNamed(type)?.name === 'media' ? '' : readBytes(file), { type })
  const readAnchors = async (document: OpenDocument) =>
    spellerFor((await document.anchors()).map(({ fragment }) => percentDecode(fragment)))
  for (const question of questions) {
    try {
      opening ??= open()
      const document = await opening
      question.link.verdict = await verdictOf(
        document,
        question,
        file,
        () => (anchors ??= readAnchors(document)),
      )
    } catch (error) {
      question.link.verdict = verdictOfError(error, file)
    }
  }
  await opening?.then(
    (document) => document.close(),
    () => {},
  )
}

function withoutDocument({ name }: Entry, { link, fragment }: DocumentQuestion): Verdict | undefined {
  if (THEME_HOOK.test(fragment) || (link.kind === 'image' && PLACING.test(fragment))) return 'found'
  return name.endsWith('.ipynb') && COLAB_CELL.test(fragment)
    ? { reason: 'Only Colab reads the fragment' }
    : undefined
}

/** Settles links by the rules of their target's type. The file is parsed once for them all. */
export async function askDocument(file: Entry, questions: DocumentQuestion[]): Promise<void> {
  for (const question of questions) question.link.verdict = withoutDocument(file, question)
  const open = questions.filter(({ link }) => !link.verdict)
  for (const [type, group] of groupBy(open, (question) => typeFor(file, question))) {
    if (type) await answer(file, type, group)
    else
      for (const { link } of group)
        link.verdict = { reason: `Fragments in ${extensionOf(file.name) || 'such'} files are not known` }
  }
  if (extensionOf(file.name) !== '.svg') return
  for (const { link, fragment } of open)
    if (isFault(link.verdict) && isStyleHook(fragment, link.source.file.root)) link.verdict = 'found'
}
