// Output that is written whole or not at all. It gathers in a nameless file, so memory stays constant.
import { randomUUID } from 'node:crypto'
import { fstatSync, ftruncateSync } from 'node:fs'
import { type FileHandle, open, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { replaceFile } from '../../check/workspace/replace-file.js'
import { fileFailure } from './files.js'
import { write } from './terminal.js'

const STDOUT = 1

async function openNameless(folder: string): Promise<FileHandle> {
  const path = join(folder, `.hpurl-${randomUUID()}`)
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
    else await replaceFile(path, content)
    return result
  } finally {
    await gathered.close()
  }
}
