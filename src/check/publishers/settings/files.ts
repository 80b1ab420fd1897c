import { frontMatterOf } from '../../../documents/formats/markdown/front-matter.js'
import type { Entry } from '../../workspace/entry.js'
import { extensionOf } from '../../workspace/paths.js'
import { readSettings } from '../../workspace/read.js'
import { Setting } from './setting.js'

/** The text at a path from a folder, if a file is there. */
export function textAt(folder: Entry, path: string): string | undefined {
  const file = folder.at(path)
  return file?.kind === 'file' ? readSettings(file) : undefined
}

async function readProgram(folder: Entry, path: string): Promise<Setting> {
  const [{ Parser }, { tsPlugin }, { readScript }] = await Promise.all([
    import('acorn'),
    import('@sveltejs/acorn-typescript'),
    import('./script.js'),
  ])
  const options = { ecmaVersion: 'latest', sourceType: 'module', locations: true } as const
  const parser = Parser.extend(tsPlugin())
  return readScript(path, {
    read: (other) => textAt(folder, other),
    parse: (text) => parser.parse(text, options),
    parseJson: (text) => Parser.parseExpressionAt(text, 0, options),
  })
}

/** Reads a file of settings with the parser for its type, which is loaded only now. */
export async function settingsAt(folder: Entry, path: string): Promise<Setting> {
  const text = textAt(folder, path)
  if (!text?.trim()) return Setting.absent
  switch (extensionOf(path)) {
    case '.yml':
    case '.yaml':
      return (await import('./yaml.js')).readYaml(text, path)
    case '.toml':
      return (await import('./toml.js')).readToml(text)
    case '.py':
      return (await import('./python.js')).readPython(text)
    default:
      return readProgram(folder, path)
  }
}

/** Gives a page's front matter. It is absent if there is none, and empty if it cannot hold any of `keys`. */
export type FrontMatterReader = (file: Entry) => Setting

const EMPTY = Setting.of({})
/** Jekyll takes any file with two lines of dashes for a page, also with nothing or an empty line between them. */
const SPARSE_FRONT_MATTER = /^---[ \t]*\r?\n(?=---|\r?\n)(.*?)^---/msy
const IN_JSON = /^\{\s*".*?\n\}/s

/** With `isLoose`, as for Hugo, empty lines may come first, and it may be JSON. */
export async function frontMatterReader(keys: string[], isLoose = false): Promise<FrontMatterReader> {
  const [{ readYaml }, { readToml }] = await Promise.all([import('./yaml.js'), import('./toml.js')])
  const mention = new RegExp(`(^|[{,[])[ \\t]*["']?(${keys.join('|')})["']?[ \\t]*[:=.\\]]`, 'im')
  const known = new Map<Entry, Setting>()

  function read(file: Entry): Setting {
    const source = isLoose ? readSettings(file).trimStart() : readSettings(file)
    SPARSE_FRONT_MATTER.lastIndex = 0
    const text =
      frontMatterOf(source)?.text ??
      SPARSE_FRONT_MATTER.exec(source)?.[1] ??
      (isLoose ? IN_JSON.exec(source)?.[0] : undefined)
    if (text === undefined) return Setting.absent
    if (!mention.test(text)) return EMPTY
    if (source.startsWith('+++')) return readToml(text).or(EMPTY)
    const whole = readYaml(text, '')
    // The parsers of Go and Ruby let faults pass that this one does not, so the keys that matter are read alone.
    const entries = whole.isUnknown && text.split(/^(?=\w+:)/m).filter((entry) => mention.test(entry))
    return (entries ? readYaml(entries.join(''), '') : whole).or(EMPTY)
  }

  return (file) => known.get(file) ?? (known.set(file, read(file)).get(file) as Setting)
}
