import { existsSync, fstatSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { percentDecode } from '../../core/decode.js'
import { cut } from '../../core/link.js'
import type { DocumentOptions, Outcome, Target } from '../../documents/types.js'
import { ask } from '../documents/ask.js'
import { exactJson } from '../documents/exact-json.js'
import { DOCUMENT_FLAGS } from '../documents/flags.js'
import { FAILED, Failure } from '../failure.js'
import { print, safeJson, safeText, warn, write } from '../io/terminal.js'
import { flag, operand, type Usage } from '../usage.js'

export const usage: Usage = {
  summary: 'print the part of a document that a fragment points at',
  takes: [
    operand('<target>', 'FILE#FRAGMENT, or a link whose document is in --file or on standard input'),
    ...DOCUMENT_FLAGS,
    flag('--file <file>', 'the downloaded document, or "-" for standard input'),
    flag('--json', 'print the targets, with their positions and status, as JSON'),
  ],
  examples: [
    "hpurl select 'data.csv#row=2-4'",
    "hpurl select 'https://example.com/a.pdf#page=2' --file a.pdf",
  ],
}

const MAX_PATH_LENGTH = 4096

/** Where the document is, and the link to follow in it. */
function locate(target: string, file: string | undefined): [path: string, link: string] {
  if (file !== undefined) return [file, target]
  if (target.startsWith('file://')) return [fileURLToPath(cut(target, '#')[0]), target]
  // A file's name may hold "#" too, so the longest name that exists wins.
  const ends = [...target.slice(0, MAX_PATH_LENGTH).matchAll(/#|$/g)].map(({ index }) => index).reverse()
  const end = ends.find((index) => existsSync(target.slice(0, index)))
  if (end !== undefined) return [target.slice(0, end), `#${target.slice(end + 1)}`]

  const [path, fragment = ''] = cut(target, '#')
  if (existsSync(percentDecode(path))) return [percentDecode(path), `#${fragment}`]
  if (!/^(#|[a-z][\w+.-]+:)/i.test(target)) return [path, `#${fragment}`]
  // A terminal, or the null device that CI gives.
  if (fstatSync(process.stdin.fd).isCharacterDevice())
    throw new Failure('hpurl downloads nothing; give the document with --file or on standard input')
  return ['-', target]
}

function targetAsJson({ value, ...target }: Target, status: Outcome['status']): string {
  const json = safeJson({ ...target, status })
  return value === undefined ? json : `${json.slice(0, -1)},"value":${exactJson(value, target.text)}}`
}

export async function run(
  target: string,
  { file, json, ...options }: DocumentOptions & { file?: string; json?: boolean },
): Promise<void> {
  const [path, link] = locate(target, file)
  const { status, targets, reason, note } = await ask('follow', path, link, options)
  if (json) await print(`[${targets.map((found) => targetAsJson(found, status)).join(',')}]`)
  if (targets.length === 0) throw new Failure(reason ?? 'Nothing is selected', FAILED)
  if (status === 'fallback' && note) warn(note)
  if (json) return

  const checksum = targets[0]?.checksumAgrees
  if (checksum !== undefined)
    warn(checksum ? 'The checksum agrees' : 'Found by word and length; the checksum does not agree')
  const text = targets
    .map(({ markup, text }) => markup ?? text)
    .map((part) => (/[\r\n]$/.test(part) ? part : `${part}\n`))
    .join('')
  // A document's own text goes to a pipe unchanged. A media target is made of the link's.
  await write(process.stdout.isTTY || targets[0]?.kind === 'media' ? safeText(text) : text)
}
