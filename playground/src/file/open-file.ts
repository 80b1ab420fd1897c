import { type OpenDocument, openDocument, select } from 'hpurl/documents'
import { newId, type State } from '../state/state.js'
import { SAMPLES } from './samples.js'

const MAX_BYTES = 2 * 1024 * 1024

/** The types that the page can show, by extension. */
export const TYPES = {
  txt: 'Text',
  md: 'Markdown',
  html: 'HTML',
  csv: 'CSV',
  tsv: 'TSV',
  json: 'JSON',
  yaml: 'YAML',
  xml: 'XML',
}
export type FileType = keyof typeof TYPES
const OTHER_EXTENSIONS = new Map<string, FileType>([
  ['htm', 'html'],
  ['markdown', 'md'],
  ['yml', 'yaml'],
  ['svg', 'xml'],
  ['ipynb', 'json'],
])

export interface OpenFile {
  name: string
  type: FileType
  text: string
  document: OpenDocument
  /** Aborted when another file takes its place. */
  signal: AbortSignal
}

/** Every file that the reader has chosen, so that Back finds it again. */
const chosen = new Map<string, File>()

export function keep(file: File): Partial<State> {
  const fileId = newId()
  // A file that was dropped on a frame cannot be read once that frame is gone, but this page's copy can.
  chosen.set(fileId, new File([file], file.name))
  return { fileId, fileName: file.name.toWellFormed(), fileType: '', delimiter: '' }
}

export function contentOf({ fileId, fileName }: State): Blob | undefined {
  const sample = SAMPLES.get(fileName)
  return fileId || sample === undefined ? chosen.get(fileId) : new Blob([sample])
}

const isType = (name: string): name is FileType => Object.hasOwn(TYPES, name)

export function typeOf({ fileName, fileType }: State): FileType {
  const extension = fileName.toLowerCase().replace(/.*\./, '')
  return [fileType, extension].find(isType) ?? OTHER_EXTENSIONS.get(extension) ?? 'txt'
}

export const hasDelimiter = (type: FileType): boolean => type === 'csv' || type === 'tsv'

/** By the library's own decoding, so that what is shown is what is searched. */
async function textOf(content: Blob, type: FileType): Promise<string> {
  try {
    return (await select('#char=0,', content, { type }))[0]?.text ?? ''
  } catch {
    throw new Error(
      'This page shows files made of text, and this one seems to be binary. If it is text, save it as UTF-8.',
    )
  }
}

export async function openFile(content: Blob, state: State, signal: AbortSignal): Promise<OpenFile> {
  const { fileName: name } = state
  if (content.size > MAX_BYTES)
    throw new Error('This page shows files of up to 2 MiB. The command “hpurl select” takes larger ones.')
  if (/\.(pdf|epub)$/i.test(name))
    throw new Error('This page shows files made of text. The command “hpurl select” reads PDF and EPUB.')
  const type = typeOf(state)
  const delimiter = (hasDelimiter(type) && state.delimiter) || undefined
  const text = await textOf(content, type)
  return { name, type, text, signal, document: await openDocument(content, { type, delimiter }) }
}
