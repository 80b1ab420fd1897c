import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { onTestFinished } from 'vitest'
import { check } from '../../dist/check/index.js'

export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), content)
  }
}

/** Writes files into a scratch folder, which is the working folder until the test ends. */
export function enter(files) {
  const [before, folder] = [process.cwd(), realpathSync(mkdtempSync(join(tmpdir(), 'hpurl-site-')))]
  writeFiles(folder, files)
  process.chdir(folder)
  onTestFinished(() => {
    process.chdir(before)
    rmSync(folder, { recursive: true })
  })
  return folder
}

/** Each problem as its code and link. */
export const faultsIn = async (paths, options) =>
  (await check(paths, options)).problems.map(({ code, link }) => `${code} ${link}`.trim())

export function faultsOf(files, options) {
  enter(files)
  return faultsIn([], options)
}

export const REPOSITORY = { '.git/HEAD': '' }
export const anchorsTo = (links) => links.map((link) => `<a href="${link}">x</a>`).join('\n')
export const linksTo = (links) => links.map((link) => `[x](${link})`).join('\n\n')
