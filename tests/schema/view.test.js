import { codec, defineParams, integer, list, oneOf, string } from 'hpurl/schema'
import { expect, test } from 'vitest'
import { codeOf } from '../support/platform.js'

const view = defineParams({
  q: string({ default: '' }),
  page: integer({ default: 1, aliases: ['p', 'pg'] }),
  tags: list(string(), { key: 'tag', default: [] }),
  state: string(),
})

test('pairs are read as a link is', () => {
  const pairs = new URLSearchParams('q=owl&p=2&tag=a&tag=b')
  for (const source of [pairs, [...pairs], { entries: [...pairs] }]) {
    expect(view.read(source)).toEqual({ q: 'owl', page: 2, tags: ['a', 'b'] })
  }
})

test('the key wins over its aliases, and an earlier alias over a later one', () => {
  const links = ['#?pg=4', '#?pg=4&p=3', '#?p=3&page=2']
  expect(links.map((link) => view.read(link).page)).toEqual([4, 3, 2])
})

test('a write removes the aliases of what it writes', () => {
  expect(
    [{ page: 5 }, { page: 1 }, { page: null }, { q: 'a' }].map((to) => view.write('#?p=3&pg=4', to)),
  ).toEqual(['#?page=5', '', '', '#?p=3&pg=4&q=a'])
})

test('__proto__ is an ordinary name', () => {
  const odd = defineParams({ ['__proto__']: string() })
  expect(Object.entries(odd.read(odd.write('', { ['__proto__']: 'a' })))).toEqual([['__proto__', 'a']])
})

test.each([
  ['?q=owl', '#?q=owl'],
  ['#q=owl', '#?q=owl'],
  ['https://a.example/s?utm=%7e+x&q=R%26D&&z#top', 'https://a.example/s?utm=%7e+x&&z#top?q=R%26D'],
  ['/s?p=2&tag=a&tag=b', '/s#?page=2&tag=a&tag=b'],
  ['/s?%71=owl', '/s#?q=owl'],
  ['/s?page=junk', '/s#?page=junk'],
  ['/s?#q=owl&page=2', '/s?#?q=owl&page=2'],
  ['/s?q=old&page=2#?q=new&x=%7e', '/s#?q=new&x=%7e&page=2'],
  ['/s?q=older#q=old', '/s#?q=old'],
  ['/?q=owl#/shop?x=1', '/#/shop?x=1&q=owl'],
  ['/?q=owl#a:~:text=b', '/#a?q=owl&:~:text=b'],
  ['#q=owl:~:text=b', '#?q=owl&:~:text=b'],
  ['#q=owl&other=%7e', '#other=%7e?q=owl'],
  ['#q=owl?page=2', '#?page=2&q=owl'],
  ['#q=why?&page=2', '#?q=why%3F&page=2'],
  ['?q=owl#t=10,20', '#t=10,20?q=owl'],
])('adopt moves %s to %s', (link, adopted) => {
  expect([view.adopt(link), view.adopt(adopted)]).toEqual([adopted, adopted])
})

test.each([
  '',
  '/s?#',
  '/s?x=1#? ',
  '#q',
  '#?p=2',
  '#/route&q=owl',
  '#!q=owl',
  '#:~:text=a&q=owl',
  '#xpointer(a=b&q=c)',
  '#access_token=T&state=s',
  '#state=s&code=C',
  '#page=3&zoom=150',
  '/q=owl?next=q=owl',
])('adopt leaves %j alone', (link) => {
  expect(view.adopt(link)).toBe(link)
})

test.each([
  ['INVALID_OPTION', () => defineParams({ a: string({ aliases: ['b'] }), b: string() })],
  ['INVALID_OPTION', () => defineParams({ a: string })],
  ['INVALID_OPTION', () => defineParams({ a: undefined })],
  ['INVALID_OPTION', () => list()],
  ['INVALID_OPTION', () => oneOf('a', 'b')],
  ['INVALID_OPTION', () => codec({ parse: Number })],
  ['INVALID_VALUE', () => defineParams()],
  ['INVALID_VALUE', () => view.write('', undefined)],
  ['INVALID_VALUE', () => view.write('', 'q=owl')],
])('a wrong argument is %s (%#)', async (code, call) => {
  expect(await codeOf(call)).toBe(code)
})
