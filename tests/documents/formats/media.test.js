import { select } from 'hpurl/documents'
import { expect, test } from 'vitest'
import { hasStatuses } from '../../support/following.js'

test('media gives seconds and a box', async () => {
  const media = { duration: 15, width: 101, height: 50 }
  expect(await select('a.mp4#t=10,20&xywh=percent:50,10,60,10', '', { media })).toMatchObject([
    { time: { start: 10, end: 15 }, box: { unit: 'pixel', x: 50, y: 5, width: 51, height: 5 } },
  ])
  expect(await select('a.mp4#t=1m5s', '')).toMatchObject([{ time: { start: 65 } }])
})

hasStatuses('mp4', '', {
  unchecked: ['t=10', 'xywh=0,0,5,5', 'id=intro', 't=1m5s'],
  malformed: ['t=20,10'],
  missing: ['intro'],
})

hasStatuses(
  'mp4',
  '',
  {
    found: ['t=10,15', 'xywh=percent:50,50,50,50', 'track=en', 'id=intro'],
    fallback: ['t=10,20', 't=99', 'xywh=90,0,20,20', 't=1&track=de'],
    missing: ['xywh=200,0,5,5', 'track=de', 'id=outro'],
  },
  {
    media: {
      duration: 15,
      width: 100,
      height: 50,
      tracks: ['en'],
      sections: { intro: { start: 1, end: 2 } },
    },
  },
)
