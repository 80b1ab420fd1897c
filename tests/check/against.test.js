import { expect, test } from 'vitest'
import { check } from '../../dist/check/index.js'
import { enter, faultsIn } from '../support/sites.js'

test('pages and anchors that were published must stay, or be redirected to', async () => {
  enter({
    'old/index.html': '<p id=kept><p id=install><p id="a?b"><p id="x=1">',
    'old/gone.html': '<p id=a>',
    'old/moved.html': '<p id=a><p id=b>',
    'new/index.html': '<p id=kept><p id=installing><p id=a>',
    'new/moved.html': '<meta http-equiv=refresh content="0; url=/">',
  })
  const { problems } = await check(['new'], { against: 'old' })
  expect(problems.map(({ file, link, code }) => [code, file, link])).toEqual([
    ['TARGET_REMOVED', 'new/index.html', 'index.html#install'],
    ['TARGET_REMOVED', 'new/index.html', 'index.html#a%3Fb'],
    ['TARGET_REMOVED', 'new/index.html', 'index.html#x%3D1'],
    ['TARGET_REMOVED', 'new/moved.html', 'moved.html#b'],
    ['TARGET_REMOVED', 'old/gone.html', 'gone.html'],
  ])
  expect(problems[0].suggestion).toBe('index.html#installing')
})

test('Markdown is compared by its flavor, and the published copy may lie in the folder', async () => {
  enter({ 'a.md': '# One\n', 'published/a.md': '# One\n# One\n[x](gone.md)' })
  expect(await faultsIn([], { against: 'published', flavor: 'mkdocs' })).toEqual([
    'TARGET_REMOVED a.md#one_1',
  ])
})

test('a folder of pages is compared by the flavor of the project above it', async () => {
  enter({ 'mkdocs.yml': '', 'docs/a.md': '# One\n', 'old/a.md': '# One\n# One\n' })
  expect(await faultsIn(['docs'], { against: 'old' })).toEqual(['TARGET_REMOVED a.md#one_1'])
})

test('a published copy without pages is refused', async () => {
  enter({ 'old/robots.txt': '', 'new/index.html': '' })
  await expect(check(['new'], { against: 'old' })).rejects.toThrow('has no page to compare with')
})
