import { diagnose, generateKeyPair, sign } from 'hpurl/sign'
import { expect, test } from 'vitest'

const { privateKey, publicKey } = await generateKeyPair()
const link = await sign('https://app.example/login#?user=7', privateKey)

test('a megabyte of any mark gets a diagnosis', async () => {
  // Each would take minutes if a pattern were quadratic.
  for (const filler of [
    '.',
    ' ',
    '%23',
    '%23a',
    'a',
    'a.',
    '[',
    '[]',
    '](',
    '&amp;',
    '?',
    '#',
    '&$=',
    '-',
    '\n>',
    '?url=http://',
    '=3D',
    '/v3/__http:*__;',
    '/v2/url?u=http-3A__',
  ]) {
    const long = filler.repeat(1e6 / filler.length)
    for (const text of [
      `${long}x`,
      `https://a.example/?${long}x`,
      `https://a.example/?url=https://a/${long}x`,
      `${link}${long}x`,
    ]) {
      expect((await diagnose(text, publicKey)).damage).not.toEqual([])
    }
  }
})
