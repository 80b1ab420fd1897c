import { execFileSync } from 'node:child_process'
import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs'
import { join } from 'node:path'
import { enter, writeFiles } from './sites.js'

/** Git without the settings of whoever runs the tests. */
export const GIT_ENV = {
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'test',
  GIT_AUTHOR_EMAIL: 'test@example.com',
  GIT_COMMITTER_NAME: 'test',
  GIT_COMMITTER_EMAIL: 'test@example.com',
}

export const git = (...args) =>
  execFileSync('git', args, { env: { ...process.env, ...GIT_ENV }, stdio: 'pipe' })
    .toString()
    .trim()

/** Writes files, commits everything, and gives the commit's short id. */
export function commit(files = {}) {
  writeFiles('.', files)
  git('add', '--all')
  git('commit', '--quiet', '--allow-empty', '--message=change')
  return git('rev-parse', 'HEAD').slice(0, 7)
}

/** As `enter`, in a repository whose first commit holds the files. */
export function enterRepository(files) {
  const folder = enter({})
  git('init', '--quiet', '--initial-branch=main', '--template=')
  commit(files)
  return folder
}

/** Every file of a folder with its bytes as Latin-1 text, and every empty folder. */
export function snapshot(folder = '.') {
  const names = readdirSync(folder).filter((name) => name !== '.git')
  if (names.length === 0) return { [folder]: 'an empty folder' }
  const parts = names.map((name) => {
    const path = join(folder, name)
    const stats = lstatSync(path)
    if (stats.isDirectory()) return snapshot(path)
    return { [path]: stats.isSymbolicLink() ? `-> ${readlinkSync(path)}` : readFileSync(path, 'latin1') }
  })
  return Object.assign({}, ...parts)
}

export const read = (path) => readFileSync(path, 'utf8')

/** Enough text for git to know a file again. */
export const prose = (topic) =>
  Array.from({ length: 12 }, (_, line) => `${topic}${line} of ${topic} is ${topic}-${line}.\n`).join('')
