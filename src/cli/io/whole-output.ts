// Output that is written whole or not at all. It gathers in a nameless file, so memory stays constant.
import { randomUUID } from 'node:crypto'
import { fstatSync, ftruncateSync } from 'node:fs'
import { type FileHandle, open, realpath, rename, rm, stat, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { fileFailure } from './files.js'
import { write } from './terminal.js'

const STDOUT = 1

const scratchName = (folder: string): string => join(folder, `.hpurl-${randomUUID()}`)

async function openNameless(folder: string): Promise<FileHandle> {
  const path = scratchName(folder)
  const file = await open(path, 'wx+', 0o600)
  await rm(path)
  return file
}

async function printAll(content: AsyncIterable<Buffer>): Promise<void> {
  const before = fstatSync(STDOUT)
  try {
    for await (const chunk of content) await write(chunk)
  } catch (error) {
    if (before.isFile()) ftruncateSync(STDOUT, before.size)
    throw error
  }
}

async function replaceFile(path: string, content: AsyncIterable<Buffer>): Promise<void> {
  const old = await stat(path).catch(() => undefined)
  // A pipe or a device is written to, not replaced.
  if (old && !old.isFile()) return writeFile(path, content)
  const target = old ? await realpath(path) : path
  const draft = scratchName(dirname(target))
  try {
    await writeFile(draft, content, { flag: 'wx', mode: old?.mode })
    await rename(draft, target)
  } finally {
    await rm(draft, { force: true })
  }
}

/** What `produce` appends goes to the file, or to standard output, only once it has succeeded. */
export async function writeWhole<Result>(
  path: string | undefined,
  produce: (append: (bytes: Buffer) => Promise<void>) => Promise<Result>,
): Promise<Result> {
  const failedToGather = (error: unknown): never => {
    throw fileFailure('write a temporary file in', tmpdir(), error)
  }
  const gathered = await openNameless(tmpdir()).catch(failedToGather)
  try {
    const result = await produce((bytes) => gathered.appendFile(bytes).catch(failedToGather))
    const content = gathered.createReadStream({ start: 0 })
    if (path === undefined || path === '-') await printAll(content)
    else {
      await replaceFile(path, content).catch((error) => {
        throw fileFailure('write', path, error)
      })
    }
    return result
  } finally {
    await gathered.close()
  }
}
