import { mkdirSync, mkdtempSync, renameSync } from 'node:fs'
import { dirname, join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { move } from '../../../dist/check/edits/move/move.js'
import { check } from '../../../dist/check/index.js'
import { FLAVOR_NAMES } from '../../../dist/check/publishers/registry.js'
import { FLAVORS, filesOf, moved, moves, sites } from '../../support/random-sites.js'
import { snapshot } from '../../support/repository.js'
import { enter, REPOSITORY, writeFiles } from '../../support/sites.js'

const asSaved = (files) =>
  Object.fromEntries(
    Object.entries(files).map(([path, text]) => [path, Buffer.from(text).toString('latin1')]),
  )

/** The README's faults are old. After a move by hand, a link that leads to another page now is only listed. */
async function expectOnlyOldFaults(flavor, listed = []) {
  const { problems, uncheckedLinks, flavors } = await check()
  const isNew = ({ file, link }) =>
    file !== 'README.md' && !listed.some((it) => it.file === file && it.link === link)
  expect([...problems, ...uncheckedLinks].filter(isNew)).toEqual([])
  expect(flavors).toContain(flavor)
}

test.each(FLAVOR_NAMES)(
  '%s: a move keeps every link in its spelling, and moving back restores every byte',
  async (name) => {
    const flavor = FLAVORS[name]
    const scratch = enter({})
    const property = fc.asyncProperty(sites(flavor), moves, async (site, request) => {
      const change = moved(site, request)
      fc.pre(change !== undefined)
      const [from, to] = [change.from, change.to].map((path) => `${flavor.top}/${path}`)
      const [before, after] = [site, change.after].map((model) => filesOf(model, flavor))
      process.chdir(mkdtempSync(join(scratch, 'run-')))
      writeFiles('.', { ...REPOSITORY, ...before })
      await expectOnlyOldFaults(name)

      const isByHand = request.isByHand && request.what !== 'heading'
      if (isByHand) {
        mkdirSync(dirname(to), { recursive: true })
        renameSync(from, to)
      }
      const { lost, unsure } = await move(from, to)
      expect(lost, `${from} to ${to}`).toEqual([])
      await expectOnlyOldFaults(name, unsure)
      if (isByHand) return
      expect([snapshot(), unsure], `${from} to ${to}`).toEqual([asSaved(after), []])

      await move(to, from)
      expect(snapshot(), `${to} back to ${from}`).toEqual(asSaved(before))
    })
    await fc.assert(property, { numRuns: 20 })
  },
)
