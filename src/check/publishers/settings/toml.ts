import { parse } from 'smol-toml'
import { Setting } from './setting.js'

/** All of a broken file is unknown. */
export function readToml(text: string): Setting {
  try {
    return Setting.of(parse(text))
  } catch {
    return Setting.unknown
  }
}
