import { cite, select } from 'hpurl/documents'
import { expect, test } from 'vitest'
import { anchorsOf, hasStatuses, linksOf, selects, textsOf } from '../../support/following.js'
import { codeOf } from '../../support/platform.js'

const dtd = '<!DOCTYPE r [<!ENTITY e "E&f;"><!ENTITY f "F"><!ATTLIST d key ID #IMPLIED>]>'
selects(
  'a.xml',
  `\n<?xml version="1.0"?>${dtd}<r xmlns:n="urn:n"><a xml:id=" x ">A<b>B</b></a><c id="plain">C</c><d key="k">&e;<![CDATA[&e;]]></d><n:e>N</n:e></r>`,
  [
    ['x', 'AB'],
    ['k', 'EF&e;'],
    ['plain', 'C'],
    ['element(x/1)', 'B'],
    ['foo(1)element(/1/9)element(/1/2)', 'C'],
    ['element(/1/01)'],
    ['xpointer(//c|//b)', 'B', 'C'],
    ['xmlns(p=urn:x)xmlns(p=urn:n)xpath1(//p:e)', 'N'],
    ['xpath1(//n:e)'],
    ['xpointer(string-range(//b,"B"))'],
  ],
)

test('RDF/XML gives the description of a term', async () => {
  const rdf = `<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xml:base="http://a.example/ns">
<rdf:Description rdf:ID="x">X</rdf:Description><rdf:Description rdf:about="http://b.example/#x">other</rdf:Description><rdf:Description rdf:about="#y">Y</rdf:Description></rdf:RDF>`
  expect(await textsOf('http://a.example/ns#x', rdf)).toEqual(['X'])
  expect(await textsOf('ns.rdf#y', rdf)).toEqual(['Y'])
  for (const link of ['ns.rdf#%79', 'ns.rdf#Y', 'http://c.example/ns#x'])
    expect(await textsOf(link, rdf)).toEqual([])
})

selects(
  'model.xml',
  '<?xml version="1.0"?>\n<!DOCTYPE r>\n<r xml:lang="en-GB">a<![CDATA[b]]>c<s xml:id="x"><b>B</b></s>d</r>\n',
  [
    ['xpath:/node()[1]', 'abcBd'],
    ['xpointer(/node())', 'abcBd'],
    ['xpointer(/r/text())', 'abc', 'd'],
    ['xpointer(/r[text()="abc"][.="abcBd"]/s)', 'B'],
    ['xpath:id("x")/b', 'B'],
    ['xpointer(id("x"))', 'B'],
    ['xpointer(//b[lang("en")])', 'B'],
    ['xpointer(//b[lang("e")])'],
  ],
)

selects('rows.xml', '<r><a>1</a><b>2</b><a>3</a><a>4</a><c>5</c></r>', [
  ['xpointer(//b/following-sibling::a[2])', '4'],
  ['xpointer(//c/preceding-sibling::a[2])', '3'],
  ['xpointer(//c/preceding::a[1])', '4'],
  ['xpointer(//a/following::*[1][self::a])', '4'],
  ['xpointer(/descendant::a[3])', '4'],
  ['xpointer(//b/following-sibling::a[3])'],
])

selects('ids.xml', '<r><a id="x">plain</a><b xml:id="x">declared</b><c id="1"><d>D</d></c></r>', [
  ['x', 'declared'],
  ['1', 'D'],
])

hasStatuses('xml', '<r id="a"/>', {
  found: ['', 'a', 'element(a)'],
  missing: ['b', 'element(/1/9)'],
  malformed: ['xpointer(//a'],
})

test('an entity of an unread DTD is no error', async () => {
  const source =
    '<!DOCTYPE a PUBLIC "-//A//EN" "a.dtd">\n<a><p>Owls &mdash; &our-name;</p><p>Wrens sing.</p></a>'
  expect(await cite(source, 'Wrens sing', { type: 'xml' })).toBe('element(/1/2)')
  expect(await textsOf('a.xml#element(/1/1)', source)).toEqual(['Owls — &our-name;'])
  const viaParameter = '<!DOCTYPE a [<!ENTITY % e SYSTEM "e.ent">%e;]><a>&eacute;</a>'
  expect(await textsOf('a.xml#element(/1)', viaParameter)).toEqual(['é'])
  expect(await codeOf(select('a.xml#a', '<a>&mdash;</a>'))).toBe('BAD_DOCUMENT')
})

test('a comment of 10 MB is read', async () =>
  expect(await textsOf('a.xml#a', `<r><!--${'- x'.repeat(3.4e6)}--><a id="a">A</a></r>`)).toEqual(['A']))

test("an article's references lead to its anchors", async () => {
  const jats = `<article><xref rid="aff1 B2"/>\r
<ext-link xlink:href="https://a.example/"/><link linkend="B2"/>
<aff id="aff1"/><ref xml:id="B2"/></article>`
  expect(await linksOf('xml', jats)).toEqual([
    ['#aff1', 'aff'],
    ['#B2', 'B2"'],
    ['https://a.example/', 'htt'],
    ['#B2', 'B2"'],
  ])
  expect(await anchorsOf('xml', jats)).toEqual(['3 aff1', '3 B2'])
})

test("RDF's anchors are the terms that it describes", async () => {
  const rdf =
    '<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#">\n<a r:about="#y"><b r:resource="#x"/></a></r:RDF>'
  expect([await anchorsOf('rdf', rdf), await linksOf('rdf', rdf)]).toEqual([['2 y'], [['#x', '#x"']]])
})
