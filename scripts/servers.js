// The servers that the ledgers are tested on. One that is missing is installed, from conda-forge or npm.
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { homedir, tmpdir } from 'node:os'
import { delimiter, join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { freePort } from './free-port.js'

const CACHE = join(homedir(), '.cache', 'hpurl-runtimes')
const DEBIAN_POSTGRES = '/usr/lib/postgresql'
const WORKERD = 'workerd@1.20261211.1'
const BETTER_SQLITE3 = 'better-sqlite3@13.2.0'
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

/**
 * `settings` gives lines of a redis.conf. A port that was free may be taken before the server binds it, so the server
 * gets further tries, each with new settings.
 */
async function startRedisWith(settings, { flags = [], readyText = 'Ready to accept', tries = 3 } = {}) {
  const [port, folder] = [await freePort(), newFolder('redis')]
  const lines = ['bind 127.0.0.1', `port ${port}`, ...(await settings()), '']
  writeFileSync(join(folder, 'redis.conf'), lines.join('\n'))
  const ask = (...words) =>
    execFileSync(join(redisFolder(), 'redis-cli'), ['-h', '127.0.0.1', '-p', port, ...words], {
      encoding: 'utf8',
    })
  try {
    const command = [join(redisFolder(), 'redis-server'), 'redis.conf', ...flags]
    return { ...(await supervise(command, readyText, folder)), port, ask, url: `redis://127.0.0.1:${port}` }
  } catch (error) {
    rmSync(folder, { recursive: true })
    if (tries === 1 || !error.message.includes('Address already in use')) throw error
    return startRedisWith(settings, { flags, readyText, tries: tries - 1 })
  }
}

const DURABLE = ['appendonly yes', 'appendfsync always']

export const startRedis = () => startRedisWith(() => DURABLE)

async function until(isReady) {
  while (!isReady()) await setTimeout(50)
}

const removeAll = (servers) => () => Promise.all(servers.map((server) => server.remove()))

/** Three masters. */
export async function startRedisCluster() {
  const nodes = []
  for (const slots of ['0 5460', '5461 10922', '10923 16383']) {
    let bus
    const node = await startRedisWith(async () => {
      bus = await freePort()
      return [...DURABLE, 'cluster-enabled yes', `cluster-port ${bus}`]
    })
    node.ask('cluster', 'addslotsrange', ...slots.split(' '))
    for (const other of nodes) other.ask('cluster', 'meet', '127.0.0.1', node.port, bus)
    nodes.push(node)
  }
  await until(() => nodes.every((node) => node.ask('cluster', 'info').includes('cluster_state:ok')))
  return { nodes, url: nodes[0].url, remove: removeAll(nodes) }
}

/** A master named `main`, its replica, and one sentinel, whose address is `url`. */
export async function startRedisSentinel() {
  const master = await startRedisWith(() => [...DURABLE, 'repl-diskless-sync-delay 0'])
  const replica = await startRedisWith(() => [...DURABLE, `replicaof 127.0.0.1 ${master.port}`])
  await until(() => replica.ask('info', 'replication').includes('master_link_status:up'))
  const watching = [
    `sentinel monitor main 127.0.0.1 ${master.port} 1`,
    'sentinel down-after-milliseconds main 2000',
  ]
  const sentinel = await startRedisWith(() => watching, { flags: ['--sentinel'], readyText: '+slave' })
  return { master, replica, url: sentinel.url, remove: removeAll([sentinel, replica, master]) }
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
  // The tests kill the server and never the machine, so nothing has to reach the disk.
  const server = await supervise([...command, '-F'], 'ready to accept connections', folder, options)
  return { ...server, url: `postgres://hpurl@127.0.0.1:${port}/postgres` }
}

/** The node_modules that has a package which is too large to be a dependency of every checkout. */
function installed(spec) {
  const modules = join(CACHE, spec, 'node_modules')
  if (!existsSync(join(modules, '.package-lock.json'))) {
    execFileSync('npm', ['install', '--prefix', join(CACHE, spec), '--ignore-scripts', '--no-audit', spec], {
      stdio: 'inherit',
    })
  }
  return modules
}

/** The path of workerd. */
export const workerd = () => join(installed(WORKERD), '.bin', 'workerd')

/** The folder of better-sqlite3, which needs Node 22. */
export const betterSqlite3 = () => join(installed(BETTER_SQLITE3), 'better-sqlite3')
