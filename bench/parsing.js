import fastQuerystring from 'fast-querystring'
import { get, parse, update } from 'hpurl'
import { parse as picoquery } from 'picoquery'
import qs from 'qs'
import { ALIKE_KEYS, BAD_ESCAPES, WORKLOADS } from './links.js'
import { checkAgreement, race } from './measure.js'

const queryStart = (link) => link.indexOf('?', link.indexOf('#')) + 1
const queryOf = (link) => link.slice(queryStart(link))
const FLAT = { nesting: false }

/** Runs on Node and, bundled, in Chromium. */
export async function parsing() {
  const rows = []
  for (const [name, links] of Object.entries({ ...WORKLOADS, 'bad escapes': BAD_ESCAPES })) {
    const contenders = {
      hpurl: (link) => parse(link),
      'fast-querystring': (link) => fastQuerystring.parse(queryOf(link)),
      picoquery: (link) => picoquery(queryOf(link), FLAT),
      qs: (link) => qs.parse(queryOf(link)),
      URLSearchParams: (link) => {
        const params = {}
        for (const [key, value] of new URLSearchParams(queryOf(link))) params[key] = value
        return params
      },
    }
    const { hpurl, URLSearchParams: platform } = contenders
    checkAgreement(links === BAD_ESCAPES ? { hpurl, platform } : contenders, links)
    rows.push({ work: `parse, ${name}`, times: await race(contenders, links) })
  }
  return rows
}

async function editingOne(name, links, key, changesOf) {
  const getters = {
    hpurl: (link) => get(link, key),
    URLSearchParams: (link) => new URLSearchParams(queryOf(link)).get(key),
  }
  const updaters = {
    hpurl: (link) => update(link, changesOf(12)),
    URLSearchParams: (link) => {
      const start = queryStart(link)
      const params = new URLSearchParams(link.slice(start))
      params.set(key, 12)
      return link.slice(0, start) + params
    },
  }
  checkAgreement(getters, links)
  checkAgreement(updaters, links)
  return [
    { work: `get, ${name}`, times: await race(getters, links) },
    { work: `update, ${name}`, times: await race(updaters, links) },
  ]
}

export const editing = async () => [
  ...(await editingOne('the 5th key of 8', WORKLOADS['8 pairs'], 'min', (min) => ({ min }))),
  ...(await editingOne('key4 among key0 to key7', ALIKE_KEYS, 'key4', (key4) => ({ key4 }))),
]
