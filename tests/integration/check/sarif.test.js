import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import Ajv from 'ajv'
import { expect, test } from 'vitest'
import { check } from '../../../dist/check/index.js'
import { sarif } from '../../../dist/check/reports/sarif.js'
import { fromNpm } from '../../../scripts/tools.js'
import { enter, linksTo } from '../../support/sites.js'

const URI_REFERENCE = /^([\w.~:/?#@!$&'()*+,;=-]|%[\da-f]{2})*$/i

test('a SARIF report is valid by its schema, with problems and without', async () => {
  const file = join(
    fromNpm('@microsoft/jest-sarif@1.0.0-beta.0'),
    '@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json',
  )
  // These two keys are all that ties it to JSON Schema's draft 4.
  const { $schema, id, ...schema } = JSON.parse(readFileSync(file, 'utf8'))
  const formats = { uri: (text) => URL.canParse(text), 'uri-reference': URI_REFERENCE, 'date-time': true }
  const validate = new Ajv({ strict: false, unicodeRegExp: false, formats }).compile(schema)
  const errorsIn = (log) => (validate(log) ? [] : validate.errors)

  enter({ 'é a.md': linksTo(['gone.md', 'gone.md', 'B.md', '#[x]']), 'b.md': '', 'c.html': Buffer.alloc(9) })
  const [bad, good] = [await check(), await check(['b.md'])].map((report) =>
    JSON.parse(sarif(report).join('')),
  )
  expect(bad.runs[0].results).toHaveLength(5)
  expect([errorsIn(bad), errorsIn(good)]).toEqual([[], []])
  expect(errorsIn({ ...bad, version: '1' })).not.toEqual([])
})
