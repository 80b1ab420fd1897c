// Compiling is a seventh of a small check, and Node 20 has no compile cache of its own.
import { lstatSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Script } from 'node:vm'
import { crc32 } from 'node:zlib'

const WRITABLE_BY_OTHERS = 0o022
const CHECKSUM_BYTES = 4

/** Its files are run, so a folder that anyone else can write to is not used. Windows gives each user a temporary one. */
function ownFolder(): string | undefined {
  if (process.env.NODE_DISABLE_COMPILE_CACHE) return undefined
  const user = process.getuid?.()
  const folder = join(tmpdir(), `hpurl-compile-cache-${user ?? 'user'}`)
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  const stats = lstatSync(folder)
  const isOwn = user === undefined || (stats.uid === user && (stats.mode & WRITABLE_BY_OTHERS) === 0)
  return isOwn && stats.isDirectory() ? folder : undefined
}

/** The cache only saves time. Whatever fails in it, the command goes on. */
function ifPossible<Result>(work: () => Result): Result | undefined {
  try {
    return work()
  } catch {
    return undefined
  }
}

/** V8 does not check the code that it is given, and would crash on a damaged file. */
function readCode(file: string): Buffer | undefined {
  const bytes = readFileSync(file)
  const code = bytes.subarray(CHECKSUM_BYTES)
  return bytes.readUInt32LE() === crc32(code) ? code : undefined
}

function writeCode(file: string, code: Buffer): void {
  const checksum = Buffer.alloc(CHECKSUM_BYTES)
  checksum.writeUInt32LE(crc32(code))
  writeFileSync(file, Buffer.concat([checksum, code]))
}

/** Compiles the scripts of one build, and keeps their code for the next process. */
export class CodeCache {
  readonly #folder = ifPossible(ownFolder)
  readonly #unsaved = new Map<string, Script>()

  constructor(readonly build: string) {}

  compile(name: string, filename: string): Script {
    const file =
      this.#folder && join(this.#folder, [this.build, process.version, process.arch, name].join('-'))
    const cachedData = file ? ifPossible(() => readCode(file)) : undefined
    const script = new Script(readFileSync(filename, 'utf8'), { filename, cachedData })
    if (file && script.cachedDataRejected !== false) this.#unsaved.set(file, script)
    return script
  }

  /** It comes after the work, since V8 compiles a function when that is first called. */
  save(): void {
    for (const [file, script] of this.#unsaved) ifPossible(() => writeCode(file, script.createCachedData()))
    this.#unsaved.clear()
  }
}
