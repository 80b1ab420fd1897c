import { boolean, defineParams, integer, number, oneOf, string } from 'hpurl/schema'
import {
  createLoader,
  parseAsBoolean,
  parseAsFloat,
  parseAsInteger,
  parseAsString,
  parseAsStringLiteral,
} from 'nuqs/server'
import { WORKLOADS } from './links.js'
import { checkAgreement, race } from './measure.js'

const [SORTS, VIEWS] = [
  ['name', 'price'],
  ['grid', 'list', 'map'],
]

export async function typed() {
  const view = defineParams({
    q: string({ default: '' }),
    page: integer({ default: 1 }),
    sort: oneOf(SORTS, { default: 'name' }),
    desc: boolean({ default: false }),
    min: integer(),
    max: number(),
    view: oneOf(VIEWS),
    owner: string(),
  })
  const load = createLoader({
    q: parseAsString.withDefault(''),
    page: parseAsInteger.withDefault(1),
    sort: parseAsStringLiteral(SORTS).withDefault('name'),
    desc: parseAsBoolean.withDefault(false),
    min: parseAsInteger,
    max: parseAsFloat,
    view: parseAsStringLiteral(VIEWS),
    owner: parseAsString,
  })
  const contenders = {
    hpurl: (link) => view.read(link),
    nuqs: (link) => load(link.slice(link.indexOf('?', link.indexOf('#')))),
  }
  checkAgreement(contenders, WORKLOADS['8 pairs'])
  return [{ work: 'typed read, 8 keys', times: await race(contenders, WORKLOADS['8 pairs']) }]
}
