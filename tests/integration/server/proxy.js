// Stands between the tests' clients and their server, and breaks the connection in a chosen way.
import { once } from 'node:events'
import { connect, createServer } from 'node:net'

const IS_CLAIM = /\r\nSET\r\n|=[\da-f]{8}-[\da-f]{4}-/

export async function startProxy(serverUrl) {
  const target = new URL(serverUrl)
  const sockets = new Set()
  let armed
  let isStalled = false
  let held = []

  /** Each is given the bytes of a claim, and the two ends of its connection. */
  const FAULTS = {
    'cut before'(_, client, server) {
      client.destroy()
      server.destroy()
    },
    'cut after'(chunk, client, server) {
      server.removeAllListeners('data').once('data', () => client.destroy())
      server.write(chunk)
    },
    // The client gives up on the connection, and what it had sent arrives long after.
    late(chunk, client, server) {
      client.removeAllListeners('close').destroy()
      held.push(() => server.end(chunk))
    },
    stall(chunk, _, server) {
      isStalled = true
      held.push(() => server.write(chunk))
    },
  }

  const proxy = createServer({ noDelay: true }, (client) => {
    const server = connect({ host: target.hostname, port: target.port, noDelay: true })
    for (const [socket, other] of [
      [client, server],
      [server, client],
    ]) {
      sockets.add(socket)
      socket.on('error', () => {}).on('close', () => other.destroy())
    }
    server.on('data', (chunk) => client.write(chunk))
    client.on('data', (chunk) => {
      if (isStalled) return held.push(() => server.write(chunk))
      if (!armed || !IS_CLAIM.test(chunk.toString('latin1')) || armed.after-- > 0) return server.write(chunk)
      const { fault } = armed
      armed = --armed.times > 0 ? armed : undefined
      return (FAULTS[fault] ?? fault)(chunk, client, server)
    })
  }).listen(0, '127.0.0.1')
  await once(proxy, 'listening')

  return {
    url: Object.assign(new URL(target), { port: proxy.address().port }).href,
    /** Lets `after` writes that hold a claim pass, and then has the fault, by name or as a function, `times` times. */
    arm(fault, { after = 0, times = 1 } = {}) {
      armed = { fault, after, times }
    },
    /** Ends the fault, and delivers what was held back. */
    heal() {
      const late = held
      ;[armed, isStalled, held] = [undefined, false, []]
      for (const deliver of late) deliver()
    },
    close() {
      proxy.close()
      for (const socket of sockets) socket.destroy()
    },
  }
}
