// Real documents: Debian's documentation packages, unpacked into the temporary folder, and npm's, read in place.
import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { gunzipSync } from 'node:zlib'

const CACHE = process.env.HPURL_CORPUS ?? join(tmpdir(), 'hpurl-corpus')

/** `linked` are the packages into which this one has symbolic links, as for a theme's styles. */
export function folderOf(source, ...linked) {
  if (source === 'npm') return fileURLToPath(new URL('../../node_modules', import.meta.url))
  const folder = join(CACHE, [source, ...linked].join('+'))
  if (existsSync(folder)) return folder
  mkdirSync(CACHE, { recursive: true })
  for (const name of [source, ...linked]) {
    execFileSync('apt-get', ['download', '-qq', name], { cwd: CACHE, stdio: 'ignore' })
    const archive = join(
      CACHE,
      readdirSync(CACHE).find((file) => file.startsWith(`${name}_`)),
    )
    execFileSync('dpkg', ['-x', archive, folder])
    rmSync(archive)
  }
  return folder
}

export const filesOf = (source, extension) =>
  readdirSync(folderOf(source), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name.replace(/\.gz$/, '').endsWith(`.${extension}`))
    .map((entry) => join(entry.parentPath, entry.name))
    .sort()

export const bytesOf = (path) => (path.endsWith('.gz') ? gunzipSync(readFileSync(path)) : readFileSync(path))
