import { fromEscapedFragment, toEscapedFragment } from 'hpurl/fragments'
import { expect, test } from 'vitest'

test.each([
  ['/p#!a=1&b=2', '/p?_escaped_fragment_=a=1%26b=2'],
  ['/p?q=1#!x', '/p?q=1&_escaped_fragment_=x'],
  ['/p#!a%20b', '/p?_escaped_fragment_=a%2520b'],
  ['/p#plain', '/p#plain'],
])('%s is crawled as %s', (link, crawled) =>
  expect([toEscapedFragment(link), fromEscapedFragment(crawled)]).toEqual([crawled, link]),
)
