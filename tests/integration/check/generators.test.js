// The truth for a generator is what it builds.
import { expect, test } from 'vitest'
import { enter } from '../../support/sites.js'
import { build, compare } from './generators/proof.js'
import * as sites from './generators/sites.js'

test.for(Object.entries(sites))(
  '%s: the source is judged as the built site is',
  { timeout: 900_000 },
  async ([, site]) => {
    enter({})
    await build(site)
    const { flavors, verdicts } = await compare(site)
    const shareWith = (verdict) =>
      verdicts.filter(({ source }) => source === verdict).length / verdicts.length

    expect(flavors).toContain(site.flavor)
    const wrong = verdicts.filter(({ source, built }) => source !== 'unknown' && source !== built)
    expect(wrong.map(({ link, source }) => `${source}: ${link}`)).toEqual(
      (site.passes ?? []).map((link) => `sound: ${link}`),
    )
    expect(shareWith('unknown')).toBeLessThan(0.08)
    expect(shareWith('dead')).toBeGreaterThan(0.3)
    expect(shareWith('sound')).toBeGreaterThan(0.1)
  },
)
