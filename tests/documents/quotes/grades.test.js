import fc from 'fast-check'
import { unzipSync, zipSync } from 'fflate'
import { findQuote, follow, openDocument } from 'hpurl/documents'
import { describe, expect, test, vi } from 'vitest'
import { bookOf, pdfOf } from '../../support/documents.js'

const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')
const paragraphs = (texts) => texts.map((text) => `<p>${escaped(text)}</p>`).join('')
const MAKERS = {
  txt: (texts) => texts.join('\r\n\r\n'),
  md: (texts) => texts.map((text) => text.replace(/[*_<`[\\]/g, '\\$&')).join('\n\n'),
  html: paragraphs,
  epub: (texts) => bookOf(['<p>Title</p>', paragraphs(texts)]),
}
const gradeOf = async (source, quote, options) => {
  const { match, text } = await findQuote(source, quote, { type: 'html', ...options })
  return [match, text]
}

/** [the document's sentence, the quote, the passage if it is not the sentence] */
const CASES = {
  exact: [
    ['Owls hunt mice at night.', 'hunt  mice\nat', 'hunt mice at'],
    ['Owls hunt mice at night.', ' Owls hunt mice at night. '],
    ['Wait... what now?', 'Wait... what now?'],
    ['Use *args and __init__ here.', '*args and __init__', '*args and __init__'],
    ['It costs $100, or -5% less.', '$100, or -5%', '$100, or -5%'],
    ['A café opened.', 'cafe\u0301 opened', 'café opened'],
    ['Then 😀 +++ came.', '😀 +++', '😀 +++'],
    ['フクロウは夜に狩りをする。', '夜に狩り\nをする', '夜に狩りをする'],
    ['นกฮูกล่าหนูตอนกลางคืน', 'ล่าหนู', 'ล่าหนู'],
    ['It is not cheap, but it is safe.', 'it is safe', 'it is safe'],
    ['Owls do not sing and wrens do.', 'wrens do', 'wrens do'],
    ['It is not only safe but cheap.', 'safe but cheap', 'safe but cheap'],
    ['Any non-root user may read it.', 'user may read it', 'user may read it'],
    ['It is safe. Not so the other.', 'It is safe.', 'It is safe.'],
    ['毎日薬を飲まなければなりません。', '毎日薬を', '毎日薬を'],
  ],
  loose: [
    ['It’s a “snowy” owl – rare.', `It's a "snowy" owl - rare.`],
    ['It’s a “snowy” owl.', "It's a 'snowy' owl."],
    ['Owls hunt mice at night.', '“Owls hunt mice.”', 'Owls hunt mice'],
    ['Owls hunt mice at night.', '"hunt mice at night".', 'hunt mice at night'],
    ['Owls hunt mice at night.', 'Hunt mice at night.', 'hunt mice at night.'],
    ['Owls hunt mice at night.', '[o]wls hunt mice', 'Owls hunt mice'],
    ['Owls hunt mice at night.', '**Owls** hunt _mice_ at `night`.'],
    ['Owls hunt mice at night.', '> Owls [hunt mice](https://a.example/x_(y)) at night.'],
    ['Pass *args to it.', '**Pass** `*args` to it.'],
    ['An eﬃcient ﬂight of 5 km.', 'An efficient flight of 5km.'],
    ['フクロウは夜に狩りをする。', '「夜に狩りをする」', '夜に狩りをする'],
    ['So owls hunt mice.', '> owls hunt mice.', 'owls hunt mice.'],
    ['So owls hunt mice.', '- owls hunt mice', 'owls hunt mice'],
    ['In step 2. Owls hunt mice.', '1. "Owls hunt mice"', 'Owls hunt mice'],
    ['Owls hunt mice.', '"Owls hunt mice." [1]'],
    ['Owls hunt mice.', 'Owls hunt mice.[2][3]'],
  ],
  elided: [
    ['Owls hunt mice and voles at night.', 'Owls hunt … at night.'],
    ['Owls hunt mice and voles at night.', '"Owls...voles [...] night."'],
    ['Owls hunt mice and voles at night.', '**Owls** hunt […] at night.'],
    ['Owls hunt mice and voles at night.', '… mice and voles . . .', 'mice and voles'],
    ['猫头鹰在夜间捕食老鼠和田鼠。', '猫头鹰……捕食老鼠', '猫头鹰在夜间捕食老鼠'],
    ['フクロウは、夜になると、狩りをする。', 'フクロウは、（中略）狩りをする。'],
    ['フクロウは、夜になると、狩りをする。', 'フクロウは、・・・狩りをする。'],
    ['Do not ever try to feed the owls.', 'Do not … feed the owls.'],
    ['Owls, which do not build any nests at all, hunt mice.', 'Owls … hunt mice.'],
  ],
  near: [
    ['The drug is unsafe for children.', 'safe for children', 'unsafe for children'],
    ['The drug is non-toxic for children.', 'toxic for children', 'non-toxic for children'],
    ['The drug is not safe for children.', 'The drug is safe for children.'],
    ['The drug is not safe for children.', 'The drug is … safe for children.'],
    ['The drug is safe for children.', 'The drug is not safe for children.'],
    ['It is not safe for children.', 'Safe for children.', 'not safe for children.'],
    ['Never start it as root.', 'start it as root', 'Never start it as root'],
    ['No evidence supports it.', 'Evidence supports it.'],
    ['It isn’t known to be safe for us.', 'safe for us', 'isn’t known to be safe for us'],
    ['It is not, however, safe for us.', 'safe for us', 'not, however, safe for us'],
    ['It is not (yet) safe for us.', 'safe … us', 'not (yet) safe for us'],
    ['You should never do it.', 'You should', 'You should never'],
    ['It is not, in any of the trials of last year, safe.', 'It is … safe.'],
    ['So far the drug has never been shown to be safe.', 'So far … safe.'],
    ['Das Mittel wirkt bei Kindern nicht.', 'Das Mittel wirkt.', 'Das Mittel wirkt bei Kindern nicht'],
    ['この薬は安全ではありません。', 'この薬は安全。', 'この薬は安全ではありません'],
    ['会社はこの薬が安全ではないと述べた。', 'この薬が安全…と述べた', 'この薬が安全ではないと述べた'],
    ['这并非安全的药物。', '安全的药物', '并非安全的药物'],
    ['It lost 5 million dollars.', 'It lost 5 … dollars.'],
    ['It lost five billion dollars.', 'It lost five', 'It lost five billion'],
    ['It was minus 5 degrees.', '5 degrees', 'minus 5 degrees'],
    ['Run rm -rf /tmp now.', 'Run rm -rf / tmp now.'],
    ['Run rm -rf ./build now.', 'Run rm -rf . /build now.'],
    ['Run ls -l now.', 'Run ls - l now.'],
    ['Set LANG=C now.', 'Set LANG = C now.'],
    ['Take width + margin here.', '- margin here', 'margin here'],
    ['Print the argv[0] here.', 'Print the argv[1]', 'Print the argv[0]'],
    ['It is safe for us.', 'It is ~~safe~~ for us.'],
    ['You can’t park here.', 'You can', 'You can’t'],
    ['Is it safe for children?', 'it safe for children.', 'it safe for children'],
    ['Take 150 mg daily.', '50 mg', '150 mg'],
    ['Take 0.5 mg daily.', '5 mg daily', '0.5 mg daily'],
    ['Take 3–5 mg daily.', '5 mg daily', '3–5 mg daily'],
    ['Take 5 mg/kg daily.', 'Take 5 mg', 'Take 5 mg/kg'],
    ['Take 50 mg daily.', 'Take 60 mg daily.'],
    ['Take 1.5 mg daily.', 'Take 15 mg daily.'],
    ['Take 1, 5 or 9.', 'Take 1,5 or 9.'],
    ['It costs $1000 now.', '$100', '$1000'],
    ['It costs 100 000 now.', 'costs 100', 'costs 100 000'],
    ['It costs $100 now.', 'costs €100 now', 'costs $100 now'],
    ['It rose by 50% then.', 'rose by 50', 'rose by 50%'],
    ['It was -5 degrees.', '5 degrees', '-5 degrees'],
    ['It was 5 degrees.', '-5 degrees', '5 degrees'],
    ['It was 5 degrees.', '> 5 degrees', '5 degrees'],
    ['It was 9 - 5 degrees.', 'was 9 -5 degrees', 'was 9 - 5 degrees'],
    ["It is 6′ or 5' long.", 'or 5" long', "or 5' long"],
    ['About 10⁶ cells.', '106', '10⁶'],
    ['About 10⁶ cells.', 'About 10', 'About 10⁶'],
    ['Over 5 m² of it.', '5 m2 of it', '5 m² of it'],
    ['It draws 5 mW now.', '5 MW', '5 mW'],
    ['It draws 5 mW now.', 'MW now', 'mW now'],
    ['We like Polish cars.', 'polish cars', 'Polish cars'],
    ['They told US to go.', 'told us to go', 'told US to go'],
    ['Il a péché hier.', 'a pêché hier', 'a péché hier'],
    ['It is nowhere now.', 'is now here now', 'is nowhere now'],
    ['They re-sign today.', 'They resign today.'],
    ['Let us eat, owls.', 'Let us eat owls.'],
    ['If x < y then stop.', 'If x > y then stop.'],
    ['Use 2*3*4 for it.', 'Use 234 for it.'],
    ['Use 234 for it.', 'Use 2*3*4 for it.'],
    ['Step 2. Stir the soup.', '1. Stir the soup.', 'Stir the soup.'],
    ['Owls hunt voles at night.', 'Owls hunt rabbits', 'Owls hunt voles'],
    ['So barn owls hunt voles at night.', 'snowy owls hunt voles', 'barn owls hunt voles'],
    ['Owls hunt mice and voles at night.', 'Owls hunt mice … voles at noon.'],
    ['駅からバスに乗る。', 'パス', 'バス'],
    ['这种药对儿童不安全。', '安全', '不安全'],
    ['明日は東京へ行く予定です。', '東京に行く予定', '東京へ行く予定'],
  ],
}

describe.each(Object.entries(MAKERS))('in %s', (type, make) => {
  test.each(Object.entries(CASES))('quotes that are %s', async (grade, cases) => {
    const results = []
    for (const [sentence, quote] of cases)
      results.push([
        quote,
        ...(await gradeOf(make(['Before it.', sentence, 'Afterwards.']), quote, { type })),
      ])
    expect(results).toEqual(cases.map(([sentence, quote, passage = sentence]) => [quote, grade, passage]))
  })

  test('a quote over several blocks, with or without bullets', async () => {
    const source = make(['Birds', 'Owls hunt', 'Wrens sing'])
    const text = 'Birds\nOwls hunt\nWrens sing'
    expect(await gradeOf(source, 'Birds Owls hunt Wrens sing', { type })).toEqual(['exact', text])
    for (const quote of ['## Birds\n\n- Owls hunt\n- Wrens sing', 'Birds 1. Owls hunt 2. Wrens sing'])
      expect(await gradeOf(source, quote, { type })).toEqual(['loose', text])
  })

  test('what is not there, is out of order or is far apart is none', async () => {
    const source = make([
      'Owls hunt mice at night.',
      'Filler here. '.repeat(100),
      'Wrens sing loudly at dawn.',
    ])
    for (const quote of [
      'Herons wade in shallow water',
      'cat',
      '😀',
      'Owls hunt mice at … Wrens sing loudly',
    ])
      expect(await findQuote(source, quote, { type })).toStrictEqual({ match: 'none' })
    expect((await findQuote(source, 'at night … Owls hunt', { type })).match).toBe('none')
  })

  test('the fragment and the selector lead to the passage, and a change is never exact or loose', async () => {
    const word = fc.constantFrom(
      ...'owl wren a the well-kept café 50% 1.5 it’s now R&D end. hunts sings'.split(' '),
    )
    const words = fc.array(word, { minLength: 12, maxLength: 40 })
    const property = fc.asyncProperty(words, fc.nat(5), fc.nat(5), async (all, from, changed) => {
      const source = make([all.join(' ')])
      const quoted = all.slice(from, from + 6)
      const document = await openDocument(source, { type })
      const found = await document.findQuote(quoted.join(' '))
      expect(found).toMatchObject({ match: 'exact', text: quoted.join(' '), differences: [] })
      expect((await follow(`#${found.fragment}`, source, { type })).targets[0].text).toBe(found.text)
      expect(await document.findQuote(found.selector)).toEqual({ ...found, count: 1 })
      expect((await document.findQuote(quoted.with(changed, 'never').join(' '))).match).toMatch(/near|none/)
    })
    await fc.assert(property, { numRuns: 30 })
  })
})

test('a result has the words, a link, a selector, the count and the differences', async () => {
  const page = '<h1>Owls</h1>\n<p>Barn owls hunt voles at night. Barn owls hunt voles at dusk.</p>'
  expect(await findQuote(page, 'Barn owls eat voles', { occurrence: 2 })).toStrictEqual({
    match: 'near',
    text: 'Barn owls hunt voles',
    fragment: ':~:text=voles%20at%20night%2E-,Barn%20owls%20hunt%20voles,-at%20dusk%2E',
    browserFollows: true,
    start: 48,
    end: 68,
    line: 2,
    selector: {
      type: 'TextQuoteSelector',
      exact: 'Barn owls hunt voles',
      prefix: '\nBarn owls hunt voles at night. ',
      suffix: ' at dusk.',
    },
    count: 2,
    differences: [{ start: 10, end: 14, quoted: 'eat' }],
  })
  expect((await findQuote(page, 'Owls Barn … at night')).differences).toEqual([
    { start: 10, end: 25, quoted: '…' },
  ])
  expect((await findQuote(page, 'owls never hunt voles at night')).differences).toEqual([
    { start: 4, end: 4, quoted: 'never' },
  ])
})

test('a whole word comes before a part of one, and is counted alone', async () =>
  expect(await findQuote('It is unsafe here, and safe here.', 'safe here')).toMatchObject({
    match: 'exact',
    start: 23,
    count: 1,
  }))

test.each([
  ['About 10<sup>6</sup> cells', 'About 106 cells', 'near', 'About 10⁶ cells'],
  ['About 10<sup>6</sup> cells', 'About 10⁶ cells', 'exact', 'About 10⁶ cells'],
  ['Pure H<sub>2</sub>O here', 'Pure H2O', 'exact', 'Pure H2O'],
  ['Pure H<sub>2</sub>O here', 'Pure H₂O', 'loose', 'Pure H₂O'],
  ['It is <b>un</b>safe here', 'safe here', 'near', 'unsafe here'],
  ['It is un&shy;safe here', 'safe here', 'near', 'un\u00adsafe here'],
  ['Owls hunt.<sup><a href="#n">[12]</a></sup> Wrens sing.', 'hunt. Wrens sing', 'loose', 'hunt. Wrens sing'],
  ['朝に<ruby>野鳥<rt>やちょう</rt></ruby>を見た。', '朝に野鳥を見た', 'loose', '朝に野鳥を見た'],
  ['<h2>Owls<a href="#o">¶</a></h2><p>They hunt.', 'Owls They hunt.', 'exact', 'Owls\nThey hunt.'],
  ['<h2>Owls<a href="#o">¶</a></h2><p>They hunt.', 'Owls¶ They hunt.', 'loose', 'Owls\nThey hunt.'],
  ['The price is <del>$50</del> $80 now.', 'The price is $50', 'near', 'The price is $80'],
  ['The price is <del>$50</del> $80 now.', 'The price is $80', 'exact', 'The price is $80'],
  ['So <s>owls are cheap</s> it goes.', 'owls are cheap', 'none', undefined],
  ['There are three more special bits.', 'Here are the quotes:', 'none', undefined],
  ['<table><tr><td>12<td>5 kg</table>', '125 kg', 'near', '12\n5 kg'],
])('in the markup %s, %j is %s', async (source, quote, ...expected) => {
  for (const type of ['html', 'md']) expect(await gradeOf(source, quote, { type })).toEqual(expected)
})

test('a quote copied from Markdown with half of its marks', async () => {
  const source = '| Bird | Note |\n|-|-|\n| **Barn owl** | hunts &amp; [hides][h] |\n\n[h]: /hide'
  expect(await gradeOf(source, 'owl** | hunts &amp; [hides', { type: 'md' })).toEqual([
    'loose',
    'owl\nhunts & hides',
  ])
})

test('a word that is hyphenated at the end of a line', async () => {
  const source = await pdfOf(['In migra-\ntion it is un-\nsafe for young owls'])
  expect(await gradeOf(source, 'In migration it is', { type: 'pdf' })).toEqual([
    'loose',
    'In migra-\ntion it is',
  ])
  expect(await gradeOf(source, 'safe for young', { type: 'pdf' })).toEqual(['near', 'un-\nsafe for young'])
})

test('exclude leaves elements out, and the link still passes them', async () => {
  const source =
    '<nav>Barn owls hunt at night</nav><p class="a ad">Buy now</p><p data-x="1,2">Barn owls hunt at night</p>'
  for (const type of ['html', 'xhtml', 'md']) {
    const document = await openDocument(source, { type })
    expect((await document.findQuote('Barn owls hunt at night')).count).toBe(2)
    const found = await document.findQuote('Barn owls hunt at night', { exclude: 'nav' })
    expect(found.count).toBe(1)
    expect(found.fragment).toBe(
      (await document.findQuote('Barn owls hunt at night', { occurrence: 2 })).fragment,
    )
    expect((await document.findQuote('Buy now', { exclude: ['#b', 'p.ad'] })).match).toBe('none')
    expect((await document.findQuote('Barn owls', { exclude: 'NAV, [data-x="1,2"]' })).match).toBe('none')
  }
})

test('a link that no browser follows is told apart', async () => {
  const found = await findQuote(`<p>${'a '.repeat(1000)}`, 'a', { occurrence: 500 })
  expect(found).toMatchObject({ fragment: '!s500!a', browserFollows: false, count: 1000 })
})

test.each([
  [' ', {}, 'INVALID_VALUE'],
  [undefined, {}, 'INVALID_VALUE'],
  [{ type: 'TextPositionSelector', start: 1 }, {}, 'INVALID_VALUE'],
  [{ exact: 'owl', prefix: 7 }, {}, 'INVALID_VALUE'],
  ['owl', { exclude: 'nav > ul' }, 'INVALID_OPTION'],
  ['owl', { exclude: 7 }, 'INVALID_OPTION'],
  ['owl', { exlcude: 'nav' }, 'INVALID_OPTION'],
  ['owl', { occurrence: 2 }, 'QUOTE_NOT_FOUND'],
  ['owl', { type: 'csv' }, 'UNSUPPORTED_TYPE'],
  ['owl '.repeat(6000), {}, 'TOO_LARGE'],
  ['owl … '.repeat(30), {}, 'TOO_LARGE'],
])('a bad call is refused (%#)', (quote, options, code) =>
  expect(findQuote('<p>An owl', quote, options)).rejects.toMatchObject({ code }),
)

test("a text may have some of a quote's marks as its own", async () => {
  const source =
    'Pass ``None`` to :func:`hunt` at night. Its *prey* is `__mice__` alone. See [the guide](https://a.example/owls/guide/1.0/index).'
  const grades = {
    'Pass ``None`` _to_ :func:`hunt`': 'loose',
    ':func:`hunt` at `night`.': 'loose',
    'Its *prey* is `__mice__` _alone_': 'loose',
    'Its prey is mice': 'near',
    'See [the guide](https://a.example/owls/guide/2.0/index).': 'near',
  }
  for (const [quote, grade] of Object.entries(grades))
    expect((await findQuote(source, quote, { type: 'txt' })).match, quote).toBe(grade)
})

test('a passage that starts as an earlier one does is linked by its lines', async () => {
  const source =
    '<li>How do owls hunt?<h2>How do owls hunt?<a href="#h">¶</a></h2><p>They listen for mice in the grass.'
  const { fragment, browserFollows } = await findQuote(source, 'owls hunt? They listen for mice', {
    type: 'html',
  })
  expect([decodeURIComponent(fragment), browserFollows]).toEqual([':~:text=They listen for mice', true])
})

test('a long quote is near though a sentence of it is changed, dropped or added', async () => {
  const sentences = Array.from(
    { length: 90 },
    (_, n) => `Bird ${n * 37} was ringed on day ${n * n} at post ${n}.`,
  )
  const quoted = sentences.slice(20, 70)
  const other = 'Nothing of the kind is known to have happened.'
  for (const changed of [quoted.with(25, other), quoted.toSpliced(9, 3), quoted.toSpliced(1, 0, other)])
    expect(await gradeOf(sentences.join(' '), changed.join(' '), { type: 'txt' })).toEqual([
      'near',
      quoted.join(' '),
    ])
})

test('a quote that is nearly everywhere is refused', () =>
  expect(findQuote('a '.repeat(50_000), `${'a '.repeat(9000)}b`, { type: 'txt' })).rejects.toMatchObject({
    code: 'TOO_LARGE',
  }))

test('a copy without a negation comes before one that has it', async () =>
  expect(await findQuote('Gin is not safe for us. Tea is safe for us.', 'safe for us')).toMatchObject({
    match: 'exact',
    start: 31,
    count: 1,
  }))

test("Markdown's struck text is quoted only with its marks", async () => {
  const source = 'It costs ~~fifty~~ eighty euros.'
  expect(await gradeOf(source, 'It costs fifty', { type: 'md' })).not.toContain('exact')
  expect(await gradeOf(source, source, { type: 'md' })).toEqual(['loose', 'It costs eighty euros.'])
})

test('a book is told by its content though its mimetype is not first', async () => {
  const { mimetype, ...files } = unzipSync(bookOf(['<p>Owls hunt.</p>']))
  expect((await findQuote(zipSync({ ...files, mimetype }), 'Owls hunt.')).match).toBe('exact')
  await expect(findQuote(zipSync({ mime: mimetype }), 'Owls')).rejects.toThrow('give its type')
})

test('what is given in place of a document is named', async () => {
  for (const [source, type, words] of [
    ['ch01.en.html', undefined, 'a path or a URL'],
    ['/home/me/My Report.pdf', 'pdf', 'a path or a URL'],
    ['https://a.example/page', 'html', 'a path or a URL'],
    ['', undefined, 'no text'],
    ['<div id="root"></div><script src="app.js"></script>', 'html', 'no text'],
    [new TextDecoder().decode(await pdfOf(['Wrens sing'])), undefined, 'give its bytes'],
    [new TextDecoder().decode(bookOf(['<p>Wrens sing</p>'])), undefined, 'give its bytes'],
  ])
    await expect(findQuote(source, 'Wrens sing', { type }), words).rejects.toThrow(words)
  expect(await findQuote('See notes.txt', 'Wrens sing')).toEqual({ match: 'none' })
})

test('openDocument takes exclude for its quotes, and warns of an unknown option', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  const document = await openDocument('<nav>Owls for sale</nav>', {
    type: 'html',
    exclude: 'nav',
    tpye: 'md',
  })
  expect((await document.findQuote('Owls for sale')).match).toBe('none')
  expect((await document.findQuote('Owls for sale', { exclude: [] })).match).toBe('exact')
  expect(warn.mock.calls).toEqual([[expect.stringContaining('"tpye" is ignored')]])
  warn.mockRestore()
})
