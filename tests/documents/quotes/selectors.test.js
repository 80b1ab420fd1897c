import { cite, findQuote, follow } from 'hpurl/documents'
import { expect, test } from 'vitest'
import { bookOf } from '../../support/documents.js'

const page = (texts) => texts.map((text) => `<p>${text}</p>`).join('')
const BARN =
  'Barn owls nest in old farm buildings. They hunt at night over open fields. Voles are their usual prey.'
const TAWNY =
  'Tawny owls keep to deciduous woodland. They hunt at night over open fields. Small birds are taken too.'
const WREN = 'Wrens are tiny, but their song carries a long way through the undergrowth.'
const HERON = 'Herons stand still in shallow water until a fish comes within reach.'
const ORIGINAL = [BARN, WREN, TAWNY, HERON]

async function again(quote, edited, options) {
  const { selector } = await findQuote(page(ORIGINAL), quote, options)
  const { match, text, selector: next } = await findQuote(page(edited), JSON.parse(JSON.stringify(selector)))
  return [match, text, next?.suffix.trim().split(' ')[0]].filter((part) => part !== undefined)
}

const SENTENCE = 'They hunt at night over open fields.'
const SECOND = { occurrence: 2 }

test('context decides among repeats, wherever their paragraphs go', async () => {
  expect(await again(SENTENCE, [TAWNY, HERON, BARN], SECOND)).toEqual(['exact', SENTENCE, 'Small'])
  expect(await again(SENTENCE, [TAWNY, HERON, BARN])).toEqual(['exact', SENTENCE, 'Voles'])
})

test('an edited passage is near, and comes before an unchanged copy', async () =>
  expect(await again(SENTENCE, [BARN, TAWNY.replace('at night', 'by day')], SECOND)).toEqual([
    'near',
    'They hunt by day over open fields.',
    'Small',
  ]))

test('a short passage is found between its contexts, while most of its words are left', async () => {
  const passage = 'through the undergrowth'
  const edited = (words) => [BARN, WREN.replace(passage, words), TAWNY, HERON]
  expect(await again(passage, edited('through the fog'))).toEqual(['near', 'through the fog', '.\nTawny'])
  expect(await again(passage, edited('on calm spring days'))).toEqual(['none'])
})

test('an edited passage is found beside a closer look-alike', async () => {
  const text = (word) =>
    `Use it so. # makes a row matrix # makes a column ${word} # makes a 1 x 1 array, as is shown.`
  const { selector } = await findQuote(text('matrix'), 'makes a column matrix #', { type: 'txt' })
  expect(await findQuote(text('seven'), selector, { type: 'txt' })).toMatchObject({
    match: 'near',
    text: 'makes a column seven #',
  })
})

test('a look-alike does not take the place of a passage that was changed or deleted', async () => {
  const way = (mode, command) => [`You can stop the system under the ${mode} from the commandline.`, command]
  const other = way('single-user mode', 'poweroff -i -f')
  const edited = (mode) => page([WREN, ...way(`normal ${mode}`, 'shutdown -h now'), ...other])
  const { selector } = await findQuote(edited('multiuser mode'), 'multiuser mode')
  expect(await findQuote(edited('graphical mode'), selector)).toMatchObject({
    match: 'near',
    text: 'graphical mode',
  })
  expect((await findQuote(edited('desktop session'), selector)).match).toBe('none')
  expect((await findQuote(page([WREN, 'shutdown -h now', ...other]), selector)).match).toBe('none')
})

test('a passage is near once a negation is put before it, and not if it always had one', async () => {
  const selector = { exact: 'safe for children under six', prefix: 'Doctors agree that it is ', suffix: '.' }
  const source = 'Doctors agree that it is not safe for children under six.'
  expect(await findQuote(source, selector)).toMatchObject({
    match: 'near',
    text: 'not safe for children under six',
  })
  const negated = { ...selector, prefix: 'Nurses agree that it is not ' }
  expect((await findQuote(source, negated)).match).toBe('exact')
})

test('a whole paragraph is found after a move, and after an edit', async () => {
  expect(await again(WREN, [WREN, HERON, BARN, TAWNY])).toEqual(['exact', WREN, 'Herons'])
  const edited = WREN.replace('tiny', 'very small')
  expect(await again(WREN, [BARN, edited, TAWNY])).toEqual(['near', edited, 'Tawny'])
})

test('a paragraph is found when it has both moved and changed', async () => {
  const edited = HERON.replace('shallow', 'deep')
  expect(await again(HERON, [edited, BARN, WREN, TAWNY])).toEqual(['near', edited, 'Barn'])
  expect(
    await again('Voles are their usual prey.', [WREN, TAWNY, BARN.replace('usual', 'main'), HERON]),
  ).toEqual(['near', 'Voles are their main prey.', 'Herons'])
})

test('a moved passage comes before a look-alike with like context', async () => {
  const release = (number) => [`Release ${number} has Xfce.`, `It has over ${number},000 packages in all.`]
  const { selector } = await findQuote(page([...release(51), ...release(57)]), 'over 51,000 packages')
  const [first, second] = release(51)
  const { match, text } = await findQuote(page([first, ...release(57), WREN, second]), selector)
  expect([match, text]).toEqual(['exact', 'over 51,000 packages'])
})

test('a passage that is gone is none, though a copy or a look-alike remains', async () => {
  expect(await again('at night', [BARN, WREN, HERON], SECOND)).toEqual(['none'])
  expect(await again(SENTENCE, [BARN, TAWNY.replace(SENTENCE, '')], SECOND)).toEqual(['none'])
  expect(await again(SENTENCE, [BARN.replace('open', 'wet'), WREN, HERON], SECOND)).toEqual(['none'])
  expect(await again(WREN, [BARN, TAWNY, HERON, WREN.replace('Wrens are tiny', 'Robins are bold')])).toEqual([
    'none',
  ])
})

test("Hypothesis's selectors have the DOM's whitespace, and none between blocks", async () => {
  const selector = {
    exact: 'usual prey.Wrens\n    are tiny',
    prefix: 'open fields. Voles are their ',
    suffix: ', but',
  }
  expect(await findQuote(page(ORIGINAL), selector)).toMatchObject({
    match: 'loose',
    text: 'usual prey.\nWrens are tiny',
  })
})

test('a selector takes as much context as tells it from a copy', async () => {
  const source = page([`One. ${BARN}`, `Two. ${BARN}`])
  const { selector, start } = await findQuote(source, 'at night', SECOND)
  expect(await findQuote(source, selector)).toMatchObject({ start, count: 1 })
})

const LONG = Array.from({ length: 9 }, (_, n) => `On day ${n} the young owls flew a little further.`).join(
  ' ',
)

test('a range keeps its passage when a paragraph moves, and a selector tells an edit inside it', async () => {
  const other = 'On day 0 the rain came. Then they flew a little further.'
  const fragment = await cite(page([LONG, WREN, other]), LONG)
  expect(fragment).toMatch(/text=[^,]{48,},[^,]{48,}$/)
  expect((await follow(`#${fragment}`, page([other, WREN, LONG]))).targets[0].text).toBe(LONG)
  const { selector } = await findQuote(page([LONG, WREN]), LONG)
  expect((await findQuote(page([LONG.replace('4 the young', '4 the old'), WREN]), selector)).match).toBe(
    'near',
  )
})

test.each([
  ['They hunt mice.', 'They hunt mice.'],
  ['Owls', 'Owls'],
  ['Owls¶ They hunt', 'Owls,They hunt,-mice.'],
])("the link to %j leaves out a heading's ¶", async (quote, terms) => {
  const source = '<h2>Owls<a class="headerlink">¶</a></h2><p>They hunt mice.'
  expect(decodeURIComponent(await cite(source, quote, { type: 'html' }))).toBe(`:~:text=${terms}`)
})

test.each([
  [
    'text is put before it',
    '<p>A new first sentence. Owls hunt at night.</p><p>End</p>',
    'found',
    'Owls hunt',
  ],
  [
    'its paragraph moves',
    '<p>Wrens sing.</p><div><p>So <i>Owls</i> hunt at night.</p></div>',
    'found',
    'Owls hunt',
  ],
  ['the paragraph before it goes', '<p>Owls hunt at night.</p>', 'found', 'Owls hunt'],
  ['it moves and is copied', '<p>Owls hunt at night.</p><p>Yes, Owls hunt.</p>', 'fallback', 'Owls hunt'],
  ['it is gone', '<p>Title</p><p>Wrens sing at night.</p>', 'missing', undefined],
])('a CFI, after %s', async (_, edited, status, text) => {
  const fragment = await cite(bookOf(['<p>Title</p><p>Owls hunt at night.</p>']), 'Owls hunt')
  expect(fragment).toBe('epubcfi(/6/2[r0]!/4[b]/4,/1:0[,Owls%20hunt],/1:9[Owls%20hunt])')
  const outcome = await follow(`a.epub#${fragment}`, bookOf([edited]))
  expect([outcome.status, outcome.targets[0]?.text]).toEqual([status, text])
})

test('a CFI of a repeated passage asserts its context, and one may run into the next chapter', async () => {
  const fragment = await cite(bookOf([page([BARN, TAWNY])]), 'at night', SECOND)
  const moved = bookOf([page([WREN, WREN, BARN, TAWNY.replace('at night', 'at <b>night</b>')])])
  expect(await follow(`a.epub#${fragment}`, moved)).toMatchObject({
    status: 'found',
    targets: [{ text: 'at night' }],
  })
  const book = bookOf([page([BARN]), page([WREN])])
  const found = await findQuote(book, 'usual prey. Wrens are')
  expect((await follow(`a.epub#${found.fragment}`, book)).targets[0].text).toBe('usual prey.\nWrens are')
})
