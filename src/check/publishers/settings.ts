// A generator's configuration may be a program, which is never run. Its settings are read off its text.

/** The values of `name: value` or `name = value`, in YAML, TOML, JSON or JavaScript. A list gives its items. */
export function settingsNamed(name: string, text: string): string[] {
  const setting = new RegExp(
    `(?:^|[{,])[ \\t]*["']?${name}["']?[ \\t]*[:=][ \\t]*(\\[[^\\]]*\\]|"[^"\\n]*"|'[^'\\n]*'|(?:\\s*\\n[ \\t]*- .*)+|[^\\r\\n,}#]*)`,
    'gim',
  )
  return [...text.matchAll(setting)].flatMap(([, value = '']) => {
    const items = /^\[|^\s*\n/.test(value) ? value.replace(/^\[|\]$/g, '').split(/,|\n[ \t]*- /) : [value]
    return items.map((item) => item.trim().replace(/^(["'])(.*)\1$/, '$2')).filter(Boolean)
  })
}

/** A path with `/` before and after it. */
export const asPrefix = (path: string): string => `/${path}/`.replace(/\/+/g, '/')

/** The path of the site's own address, which a setting gives whole or as a path. */
export const basePath = (name: string, text: string): string =>
  asPrefix(settingsNamed(name, text)[0]?.replace(/^\w+:\/\/[^/]*/, '') ?? '')

/** A page's folder with its `/`, or nothing at the top, and its name. */
export function splitPath(path: string): { folder: string; name: string } {
  const nameStart = path.lastIndexOf('/') + 1
  return { folder: path.slice(0, nameStart), name: path.slice(nameStart) }
}

/** The spellings of an address that is served as a folder's index. */
export function asFolder(path: string): string[] {
  const bare = path.replace(/\/$/, '')
  const folder = path === '' ? '' : `${bare}/`
  return [folder, bare, `${folder}index.html`]
}
