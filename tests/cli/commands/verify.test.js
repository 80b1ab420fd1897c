import { generateKeyPair, sign } from 'hpurl/sign'
import { expect, test } from 'vitest'
import { LINK, ok, refused, workspaceWithKeys } from '../../support/command.js'

const { hpurl, publicKey, signed } = await workspaceWithKeys()

test('verify takes several keys, and says when a link expired', async () => {
  const pair = await generateKeyPair()
  const links = [signed, await sign(LINK, pair.privateKey, { expiresAt: 1e9 })]
  expect(hpurl(['verify', '--key', pair.publicKey, '--key', 'k.pub', ...links])).toMatchObject({
    status: 1,
    out: `ok ${signed}\nEXPIRED Expired at 2001-09-09T01:46:40.000Z (line 2)\n`,
  })
})

test.each(['-a', '-V', '-h', '--'])('a key that starts with %s is a key', (start) => {
  const key = `${start}qYAYKxCrfVS_7TyWQHOg7hcvPapiMlrwIaaPcHURo`
  expect(hpurl(['verify', '--key', key, signed])).toMatchObject({
    status: 1,
    out: expect.stringMatching(/^BAD_SIGNATURE /),
  })
})

test('the key may come from the environment, and --key overrules it', async () => {
  const env = { HPURL_PUBLIC_KEY: publicKey }
  expect(hpurl(['verify', signed], { env })).toEqual(ok(`ok ${signed}\n`))
  expect(hpurl(['verify', '--key', (await generateKeyPair()).publicKey, signed], { env }).status).toBe(1)
  expect(hpurl(['verify', signed])).toEqual(refused('HPURL_PUBLIC_KEY'))
})
