// The edits of a plan, file by file, before any is written.
import type { Use } from '../graph/link.js'
import type { Entry } from '../workspace/entry.js'
import { readBytes } from '../workspace/read.js'
import { linkEdit } from './link-edit.js'
import { type TextEdit, TextFile } from './text-file.js'
import type { Rewrite } from './write.js'

export class Revision {
  readonly #files = new Map<string, { text: TextFile; edits: TextEdit[] }>()

  textOf(file: Entry): TextFile {
    return this.#open(file).text
  }

  edit(file: Entry, edit: TextEdit): void {
    this.#open(file).edits.push(edit)
  }

  /** Gives a link another address, escaped if its file's encoding needs that. Nothing if it is not found in the text. */
  relink({ source, link, ...place }: Use, address: string): string | undefined {
    const text = this.textOf(source.file)
    const isWritable = (letters: string): boolean => text.canHold(letters) || link.href.includes(letters)
    const href = address.replace(/[^\0-\x7f]+/g, (letters) =>
      isWritable(letters) ? letters : encodeURI(letters),
    )
    const edit = linkEdit(text, text.offsetOf(place), link.href, href)
    if (edit) this.edit(source.file, edit)
    return edit && href
  }

  /** A file whose encoding cannot take its edits is not among them, so the proof finds its links unchanged. */
  rewrites(): Rewrite[] {
    return [...this.#files].flatMap(([path, { text, edits }]) => {
      const after = edits.length > 0 ? text.edited(edits) : undefined
      return after && !after.equals(text.bytes) ? { path, before: text.bytes, after } : []
    })
  }

  #open(file: Entry): { text: TextFile; edits: TextEdit[] } {
    const opened = this.#files.get(file.path) ?? { text: new TextFile(file.path, readBytes(file)), edits: [] }
    this.#files.set(file.path, opened)
    return opened
  }
}
