// The other runtimes that the package must work on. A setting names one; otherwise it comes from conda-forge.
import { execFileSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'

const RUNTIMES = {
  node22: { conda: 'nodejs=22', program: 'node', args: [] },
  node24: { conda: 'nodejs=24', program: 'node', args: [] },
  deno: { conda: 'deno', program: 'deno', args: ['run', '--allow-read', '--no-lock'] },
  bun: { conda: 'bun', program: 'bun', args: [] },
}

function pathOf(name, { conda, program }) {
  const setting = `HPURL_${name.toUpperCase()}`
  const prefix = join(homedir(), '.cache', 'hpurl-runtimes', name)
  const path = process.env[setting] ?? join(prefix, 'bin', program)
  if (existsSync(path)) return path
  console.error(`Installing ${conda} from conda-forge in ${prefix}…`)
  try {
    execFileSync('micromamba', ['create', '-q', '-y', '-p', prefix, '-c', 'conda-forge', conda], {
      stdio: 'inherit',
    })
  } catch (cause) {
    throw new Error(`Cannot install ${name}. Install micromamba, or set ${setting} to the program's path.`, {
      cause,
    })
  }
  return path
}

export const runtimePath = (name) => pathOf(name, RUNTIMES[name])

/** [name, program, arguments before the script], for this Node and the others. */
export const runtimes = () => [
  [`node ${process.version}`, process.execPath, []],
  ...Object.entries(RUNTIMES).map(([name, runtime]) => [name, pathOf(name, runtime), runtime.args]),
]
