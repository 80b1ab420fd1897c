import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { publicKeyOf, sign, verify } from 'hpurl/sign'
import { expect, test } from 'vitest'
import { folderOf } from '../../scripts/servers.js'
import { workspace } from '../support/command.js'

const { path } = workspace()
const LINK = 'https://a.example/#?a=1'
const keygen = join(folderOf('ssh-keygen', 'openssh'), 'ssh-keygen')

function sshKey(name, ...flags) {
  execFileSync(keygen, ['-q', '-N', '', '-t', 'ed25519', '-f', path(name), ...flags])
  return [readFileSync(path(name), 'utf8'), readFileSync(path(`${name}.pub`), 'utf8')]
}

test.each(['', 'a', 'ab', 'links@example.com', 'x'.repeat(2000)])(
  "ssh-keygen's key works (%#)",
  async (comment) => {
    const [secret, line] = sshKey(`ssh-${comment.length}`, '-C', comment)
    for (const key of [
      secret,
      Buffer.from(secret),
      secret.replaceAll('\n', '\r\n'),
      secret.replaceAll('\n', '\\n'),
    ]) {
      expect((await verify(await sign(LINK, key), line)).key).toBe(await publicKeyOf(secret))
    }
    await expect(verify(LINK, secret)).rejects.toThrow('not a private key')
  },
)

test.each([
  [['-N', 'a passphrase', '-a', '1'], 'ssh-keygen -p'],
  [['-t', 'rsa', '-b', '1024'], 'RSA'],
  [['-t', 'ecdsa'], 'another algorithm'],
])('a key from ssh-keygen %j is refused with the reason', async (flags, words) => {
  await expect(sign(LINK, sshKey(flags[1], ...flags)[0])).rejects.toThrow(words)
})
