import assert from 'node:assert/strict'
import { createPublicKey } from 'node:crypto'
import { entries, update } from 'hpurl'
import { cite, follow } from 'hpurl/documents'
import { describe, format, hideTokens, identify } from 'hpurl/fragments'
import { unpack } from 'hpurl/pack'
import { unseal } from 'hpurl/seal'
import { canonicalize, sign, verify } from 'hpurl/sign'
import { bookOf, pdfOf } from '../support/documents.js'
import { platformEntries } from '../support/platform.js'
import { vectors } from '../support/vectors.js'

const { signatures, values, core } = vectors
const { privateKey, signed } = values.keyFile
const publicKey = createPublicKey(privateKey)
const publicJwk = publicKey.export({ format: 'jwk' })
const latin1 = (bytes) => Buffer.from(bytes).toString('latin1')
const BODY =
  '<p id="p">A <b>snowy</b> owl &amp; a wren<img alt="x"/></p><div class="slide"><pre>a\n  b</pre></div>'

/** For each type: a document as one character a byte, and fragments that select something in it. */
const DOCUMENTS = {
  txt: [
    'A snowy owl\r\nand a wren\n',
    'L1C2-L2C3',
    'line=0,1;length=23,UTF-8',
    'char=2,;md5=d41d8cd98f00b204e9800998ecf8427e',
    'match=\\(o[w-x]\\)\\{1,2\\}.*$;line=1,',
    ':~:text=A-,snowy,and,-a',
    '!s-1!a',
    ':words:a-(snowy)-owl',
    '085snowy9+1f',
  ],
  html: [
    `<!doctype html><meta charset=utf-8>${BODY}`,
    'p?a=1',
    'xpath://p[@id="p"]/b/text()|//@*',
    'xpath://p/namespace::*',
    '(1)',
    ':~:text=owl%20%26,b',
    'top',
    'map=12/51.5/-0.12&layers=C',
    '!/a/b?x=1#s',
    'access_token=T&token_type=b&expires_in=1&scope=a+b',
  ],
  xhtml: [`<html xmlns="http://www.w3.org/1999/xhtml"><body>${BODY}</body></html>`, 'p', 'element(p/1)'],
  xml: [
    `<?xml version="1.0"?><!DOCTYPE r [<!ENTITY e "owl"><!ATTLIST p id ID #IMPLIED>]><r xmlns:n="urn:n">&e;${BODY}<n:a/><![CDATA[<]]></r>`,
    'p',
    'xmlns(q=urn:n)xpointer(//q:a|/)',
    'element(/1/1)',
    'xpath1(//*[contains(.,"^(")]/namespace::*)',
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
  mp4: [
    '',
    't=npt:0:00:01.5,9&xywh=1,2,3,4&track=a&id=b',
    't=smpte-30-drop:0:01:00:02.50',
    't=clock:2010-10-22T07:33:56Z',
    't=1h2m3s',
  ],
  whl: ['owl', 'egg=p&subdirectory=a&sha1=00'],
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

function checkReadings(link) {
  hideTokens(link)
  for (const reading of identify(link)) {
    describe(reading)
    assert.ok(identify(link.replace(/#.*/s, () => `#${format(reading)}`)).length > 0)
  }
}

const documentTargets = Object.entries(DOCUMENTS).flatMap(([type, [content, ...fragments]]) => {
  const bytes = (text) => Buffer.from(text, 'latin1')
  const inFragment = async (fragment) => {
    checkReadings(`a.${type}#${fragment}`)
    const { targets, reason } = await follow(`a.${type}#${fragment}`, bytes(content))
    assert.ok(targets.length > 0 !== Boolean(reason) && targets.every(({ text }) => typeof text === 'string'))
  }
  const inDocument = async (text) => {
    await follow(`a.${type}#${fragments[text.length % fragments.length]}`, bytes(text))
    const fragment = await cite(bytes(text), 'owl', { type, occurrence: 1 })
    assert.ok(
      (await follow(`a.${type}#${fragment}`, bytes(text))).targets.length > 0,
      'A citation selects nothing',
    )
  }
  return [
    [`${type} fragments`, [fragments, inFragment]],
    [`${type} documents`, [[content], inDocument]],
  ]
})

/** By name: the samples to mutate, and what to do with each mutant. It may throw only an HpurlError. */
export const TARGETS = {
  parameters: [
    core.reading.map(({ link }) => link),
    (link) => {
      const read = entries(link)
      if (URL.canParse(link, 'https://base.example/')) assert.deepEqual(read, platformEntries(link))
      assert.equal(entries(update(link, { a: link })).find(([key]) => key === 'a')[1], link.toWellFormed())
    },
  ],
  'signed links': [
    [signed],
    async (link) => {
      await verify(link, signatures.publicKey)
      assert.equal(canonicalize(link), canonicalize(signed), 'A changed link verifies')
    },
  ],
  signing: [
    signatures.signing.slice(0, 10).map(({ link }) => link),
    async (link) => assert.doesNotReject(verify(await sign(link, privateKey), signatures.publicKey)),
  ],
  'public keys': [
    [
      signatures.publicKey,
      publicKey.export({ format: 'pem', type: 'spki' }),
      JSON.stringify({ keys: [publicJwk] }),
      `ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI${'B'.repeat(43)} a`,
    ],
    (key) => verify(signed, key),
  ],
  'private keys': [
    [privateKey, JSON.stringify({ ...publicJwk, d: values.sealKey })],
    (key) => sign(signed, key, { embedKey: true }),
  ],
  packed: [values.packed.map(({ text }) => text), (text) => unpack(text)],
  sealed: [
    [values.sealed[0].text],
    async (text) => {
      await unseal(text, values.sealKey)
      assert.equal(text, values.sealed[0].text, 'A changed value opens')
    },
  ],
  ...Object.fromEntries(documentTargets),
}
