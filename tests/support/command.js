import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { generateKeyPair, sign } from 'hpurl/sign'
import { afterAll, expect } from 'vitest'

export const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url))

/** A scratch folder for one test file, and the command running in it. */
export function workspace() {
  const folder = mkdtempSync(join(tmpdir(), 'hpurl-'))
  afterAll(() => rmSync(folder, { recursive: true }))
  return {
    folder,
    path: (name) => join(folder, name),
    save: (name, content) => writeFileSync(join(folder, name), content),
    /** `shell` is a script in which "$@" is the command. */
    hpurl(args, { input = '', env, node = [], shell } = {}) {
      const options = { cwd: folder, input, env: { ...process.env, ...env }, maxBuffer: 2 ** 28 }
      const command = [process.execPath, ...node, MAIN, ...args]
      const [program, ...rest] = shell ? ['sh', '-c', shell, 'sh', ...command] : command
      const { status, stdout, stderr } = spawnSync(program, rest, options)
      return { status, out: stdout.toString(), err: stderr.toString() }
    },
  }
}

export const LINK = 'https://a.example/p#?a=1'

/** A workspace with a key pair in `k` and `k.pub`, and `LINK` signed with it. */
export async function workspaceWithKeys() {
  const space = workspace()
  const { privateKey, publicKey } = await generateKeyPair()
  space.save('k', privateKey)
  space.save('k.pub', `${publicKey}\n`)
  return { ...space, privateKey, publicKey, signed: await sign(LINK, privateKey) }
}

export const ok = (out) => ({ status: 0, out, err: '' })
export const refused = (words) => ({ status: 2, out: '', err: expect.stringContaining(words) })

/** The start of a script whose files cannot grow past this many blocks of 512 bytes. */
export const diskOf = (blocks) => `trap '' XFSZ; ulimit -f ${blocks};`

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
