import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { afterAll } from 'vitest'

export const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url))

/** A scratch folder for one test file, and the command running in it. */
export function workspace() {
  const folder = mkdtempSync(join(tmpdir(), 'hpurl-'))
  afterAll(() => rmSync(folder, { recursive: true }))
  return {
    folder,
    path: (name) => join(folder, name),
    save: (name, content) => writeFileSync(join(folder, name), content),
    hpurl(args, { input = '', env, node = [] } = {}) {
      const options = { cwd: folder, input, env: { ...process.env, ...env }, maxBuffer: 2 ** 28 }
      const { status, stdout, stderr } = spawnSync(process.execPath, [...node, MAIN, ...args], options)
      return { status, out: stdout.toString(), err: stderr.toString() }
    },
  }
}

const utf16 = (text) => Buffer.from(text, 'utf16le')

/** The same text as different editors save it. */
export const SAVED_AS = {
  'UTF-8': (text) => Buffer.from(text),
  'UTF-8 with a BOM': (text) => Buffer.from(`\ufeff${text}`),
  CRLF: (text) => Buffer.from(text.replaceAll('\n', '\r\n')),
  CR: (text) => Buffer.from(text.replaceAll('\n', '\r')),
  'UTF-16LE': (text) => utf16(`\ufeff${text.replaceAll('\n', '\r\n')}`),
  'UTF-16BE': (text) => utf16(`\ufeff${text}`).swap16(),
  'UTF-16LE without a BOM': utf16,
  'Windows-1252': (text) => Buffer.from(text.replaceAll('€', '\x80'), 'latin1'),
}
