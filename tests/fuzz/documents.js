import { bookOf, pdfOf } from '../support/documents.js'

const latin1 = (bytes) => Buffer.from(bytes).toString('latin1')
export const BODY =
  '<p id="p">A <b>snowy</b> owl &amp; a wren<img alt="x"/></p><div class="slide"><pre>a\n  b</pre></div>'

/** For each type: a document as one character a byte, and fragments that select something in it. */
export const DOCUMENTS = {
  txt: [
    'A snowy owl\r\nand a wren\n',
    'L1C2-L2C3',
    'line=0,1;length=23,UTF-8',
    'match=\\(o[w-x]\\)\\{1,2\\}.*$;line=1,',
    ':~:text=A-,snowy,and,-a',
    '!s-1!a',
    'char=2,',
    ':words:a-(snowy)-owl',
  ],
  html: [
    `<!doctype html><meta charset=utf-8>${BODY}`,
    'p?a=1',
    'xpath://p[@id="p"]/b/text()|//@*',
    'xpath://p/namespace::*',
    '(1)',
    ':~:text=owl%20%26,b',
    'top',
  ],
  xhtml: [`<html xmlns="http://www.w3.org/1999/xhtml"><body>${BODY}</body></html>`, 'p', 'element(p/1)'],
  xml: [
    `<?xml version="1.0"?><!DOCTYPE r [<!ENTITY e "owl"><!ATTLIST p id ID #IMPLIED>]><r xmlns:n="urn:n">&e;${BODY}<n:a/><![CDATA[<]]></r>`,
    'p',
    'xmlns(q=urn:n)xpointer(//q:a|/)',
    'element(/1/1)',
    'xpath1(//p/namespace::*|//@id)',
  ],
  rdf: [
    '<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xml:base="http://a.example/"><r:Description r:about="b#owl"/></r:RDF>',
    'owl',
  ],
  svg: [
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><view id="v"/><text id="t">owl</text></svg>',
    'v&t=1',
    'svgView(viewBox(0,0,1,1);transform(scale(2));preserveAspectRatio(none))',
    'xywh=percent:1,2,30,40',
  ],
  csv: ['a;b\n"snowy\n""owl""";2\n3\n', 'row=1-*;2', 'cell=1,1-*,2', 'col=2'],
  json: ['{"a/b":[1,{"c":"snowy \\"owl\\""}],"":null}', '/a~1b/1/c', '/'],
  yaml: [
    'base: &b {c: snowy owl}\nlist:\n  - <<: *b\n    n: 1\n  - "a/b"\n',
    '/list/0/c',
    '/base',
    '/list/1',
  ],
  md: [
    '# A *snowy* owl\n\nSee [a wren](#a-wren) &amp; <a id="x">`b`</a>.\n\nA wren\n---\n',
    'a-snowy-owl',
    'x',
    'L1-L3',
    ':~:text=snowy%20owl',
  ],
  ipynb: [
    JSON.stringify({
      cells: [{ cell_type: 'markdown', source: ['# Birds\n', 'A **snowy** owl'] }],
      nbformat: 4,
    }),
    '/cells/0/source/1',
    '/nbformat',
    'char=10,20',
  ],
  mp4: ['', 't=npt:0:00:01.5,9&xywh=1,2,3,4&track=a&id=b', 't=smpte-30-drop:0:01:00:02.50', 't=1h2m3s'],
  epub: [
    latin1(bookOf([BODY, BODY])),
    'epubcfi(/6/2[r0]!/4/2[p],/1:1,/3:2)',
    'epubcfi(/6/4!/4/2/2/1:2[sn,ow;s=b])',
    'epubcfi(/6,/2!/4/0,/4!/4/6)',
    'epubcfi(/6/2!/4/2/4~1.5@2:3)',
    'epubcfi(/6/2!/4/2/4:1)',
  ],
  pdf: [
    latin1(await pdfOf(['A snowy owl'])),
    'page=1&zoom=1,2,3&view=FitH,4',
    'nameddest=last#search="owl a"',
    'ef=a.csv&row=1',
  ],
}

/** Links whose fragments have a reading, and select nothing in the documents above. */
export const OTHER_FRAGMENTS = [
  'a.txt#char=2,;md5=d41d8cd98f00b204e9800998ecf8427e',
  'a.html#085snowy9+1f',
  'a.html#map=12/51.5/-0.12&layers=C',
  'a.html#!/a/b?x=1#s',
  'a.html#access_token=T&token_type=b&expires_in=1&scope=a+b',
  'a.xml#xpath1(//*[contains(.,"^(")]/namespace::*)',
  'a.mp4#t=clock:2010-10-22T07:33:56Z',
  'a.whl#egg=p&subdirectory=a&sha1=00',
]
