import { existsSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { HpurlError } from '../base/error.js'
import { decodeText } from '../documents/source/decode.js'
import { readBytes, whyUnreadable } from './workspace/read.js'

export const CONFIG_FILE = 'hpurl.config.json'

/** The command's flags, and the paths to check. */
export interface Settings {
  paths?: string[]
  root?: string
  site?: string
  flavor?: string
  ignore?: string[]
  exclude?: string[]
  routes?: Record<string, string>
  key?: string[]
  against?: string
  since?: string
  baseline?: string
  updateBaseline?: boolean
  fix?: boolean
  dryRun?: boolean
  listExternal?: boolean
  listUnchecked?: boolean
  cleanUrls?: boolean
  format?: string
  jobs?: number
}

const KINDS: Record<keyof Settings, 'string' | 'list' | 'table' | 'boolean' | 'number'> = {
  paths: 'list',
  root: 'string',
  site: 'string',
  flavor: 'string',
  ignore: 'list',
  exclude: 'list',
  routes: 'table',
  key: 'list',
  against: 'string',
  since: 'string',
  baseline: 'string',
  updateBaseline: 'boolean',
  fix: 'boolean',
  dryRun: 'boolean',
  listExternal: 'boolean',
  listUnchecked: 'boolean',
  cleanUrls: 'boolean',
  format: 'string',
  jobs: 'number',
}

const isTable = (value: unknown): boolean =>
  value instanceof Object &&
  !Array.isArray(value) &&
  Object.values(value).every((item) => typeof item === 'string')

function parsed(path: string): object {
  try {
    const value: unknown = JSON.parse(decodeText(readBytes(path)).text)
    if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value
    throw new Error('It must hold an object')
  } catch (cause) {
    throw new HpurlError('INVALID_OPTION', `${path} cannot be read: ${whyUnreadable(cause)}`, { cause })
  }
}

function settingOf([flag, value]: [string, unknown], path: string): [string, unknown] {
  const name = flag.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase())
  if (!Object.hasOwn(KINDS, name))
    throw new HpurlError('INVALID_OPTION', `${path} has "${flag}", which is not a flag of hpurl check`)
  const kind = KINDS[name as keyof Settings]
  if (kind === 'list' && [value].flat().every((item) => typeof item === 'string'))
    return [name, [value].flat()]
  if (typeof value === kind || (kind === 'table' && isTable(value))) return [name, value]
  throw new HpurlError(
    'INVALID_OPTION',
    `In ${path}, "${flag}" must be a ${kind === 'list' || kind === 'table' ? `${kind} of strings` : kind}`,
  )
}

/** The settings in a file, or in the working folder's own if it has one. Its paths start at its folder. */
export function readConfig(path = existsSync(CONFIG_FILE) ? CONFIG_FILE : undefined): Settings {
  if (path === undefined) return {}
  const settings: Settings = Object.fromEntries(
    Object.entries(parsed(path)).map((entry) => settingOf(entry, path)),
  )
  const beside = (relative: string): string => resolve(dirname(path), relative)
  const { paths, root, routes, against, key } = settings
  return {
    ...settings,
    paths: paths?.map(beside),
    root: root && beside(root),
    routes:
      routes && Object.fromEntries(Object.entries(routes).map(([start, folder]) => [start, beside(folder)])),
    against: against && beside(against),
    baseline: settings.baseline && beside(settings.baseline),
    key: key?.map((keyOrFile) => (existsSync(beside(keyOrFile)) ? beside(keyOrFile) : keyOrFile)),
  }
}
