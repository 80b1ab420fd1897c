// The servers that the ledgers are tested on. One that is missing is installed: from conda-forge, or workerd from npm.
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs'
import { homedir, tmpdir } from 'node:os'
import { delimiter, join } from 'node:path'
import { freePort } from './free-port.js'

const CACHE = join(homedir(), '.cache', 'hpurl-runtimes')
const DEBIAN_POSTGRES = '/usr/lib/postgresql'
const WORKERD = 'workerd@1.20261211.1'
const NOBODY = 65534

/** The folder that has a program, which comes from the package `conda` if it is missing. */
export function folderOf(program, conda, usualFolders = []) {
  // Not in the home folder: root's is closed to the user that PostgreSQL runs as.
  const prefix = join(tmpdir(), 'hpurl-servers', conda)
  const folders = [...usualFolders, ...process.env.PATH.split(delimiter), join(prefix, 'bin')]
  const found = folders.find((folder) => existsSync(join(folder, program)))
  if (found) return found
  console.error(`Installing ${conda} from conda-forge in ${prefix}…`)
  execFileSync('micromamba', ['create', '-q', '-y', '-p', prefix, '-c', 'conda-forge', conda], {
    stdio: 'inherit',
  })
  return join(prefix, 'bin')
}

/** A program that can be killed and started again. It is ready once it has printed `readyText`. */
async function supervise([program, ...args], readyText, folder, options = {}) {
  let child
  const server = {
    async start() {
      child = spawn(program, args, { cwd: folder, detached: true, ...options })
      let output = ''
      await new Promise((resolve, reject) => {
        const read = (chunk) => {
          output += chunk
          if (output.includes(readyText)) resolve()
        }
        child.stdout.on('data', read)
        child.stderr.on('data', read)
        child.on('error', reject).on('exit', () => reject(new Error(`${program} ended: ${output}`)))
      })
    },
    signal: (name) => process.kill(-child.pid, name),
    /** As a crash would. It waits for the program's children too, which share its output. */
    async kill() {
      if (child.exitCode !== null || child.signalCode) return
      server.signal('SIGKILL')
      await once(child, 'close')
    },
    async remove() {
      await server.kill()
      rmSync(folder, { recursive: true, force: true })
    },
  }
  await server.start()
  return server
}

const newFolder = (name) => mkdtempSync(join(tmpdir(), `hpurl-${name}-`))

export const redisFolder = () => folderOf('redis-server', 'redis-server')

export async function startRedis() {
  const port = await freePort()
  const program = join(redisFolder(), 'redis-server')
  const flags = `--bind 127.0.0.1 --port ${port} --appendonly yes --appendfsync always`.split(' ')
  const server = await supervise([program, ...flags], 'Ready to accept', newFolder('redis'))
  return { ...server, url: `redis://127.0.0.1:${port}` }
}

export function postgresFolder() {
  const versions = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES) : []
  return folderOf(
    'initdb',
    'postgresql',
    versions.map((version) => join(DEBIAN_POSTGRES, version, 'bin')),
  )
}

export async function startPostgres() {
  const bin = postgresFolder()
  const [port, folder] = [await freePort(), newFolder('postgres')]
  // PostgreSQL refuses to run as root.
  const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {}
  if (user.uid) chownSync(folder, user.uid, user.gid)
  const options = { ...user, cwd: folder, env: { ...process.env, LC_ALL: 'C' } }
  execFileSync(join(bin, 'initdb'), '-D data -U hpurl -A trust --no-sync'.split(' '), options)
  const command = [join(bin, 'postgres'), '-D', 'data', '-h', '127.0.0.1', '-p', `${port}`, '-k', folder]
  const server = await supervise(command, 'ready to accept connections', folder, options)
  return { ...server, url: `postgres://hpurl@127.0.0.1:${port}/postgres` }
}

/** The path of workerd. It is too large to be a dependency of every checkout. */
export function workerd() {
  const prefix = join(CACHE, WORKERD)
  const program = join(prefix, 'node_modules', '.bin', 'workerd')
  if (!existsSync(program)) {
    execFileSync('npm', ['install', '--prefix', prefix, '--ignore-scripts', '--no-audit', WORKERD], {
      stdio: 'inherit',
    })
  }
  return program
}
