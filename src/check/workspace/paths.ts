import { dirname, isAbsolute, relative, sep } from 'node:path'

/** The way from a folder to a path, with `/` on every system. */
export const pathBetween = (folder: string, path: string): string =>
  relative(folder, path).replaceAll(sep, '/')

/** A path as reports give it. Most lie below the working folder, where cutting is far quicker than comparing. */
export function shownPath(path: string): string {
  const working = process.cwd()
  const isBelow = path.startsWith(working + sep) && !path.endsWith(sep)
  return isBelow ? path.slice(working.length + 1).replaceAll(sep, '/') : pathBetween(working, path) || '.'
}

export function isWithin(path: string, folder: string): boolean {
  const way = pathBetween(folder, path)
  return !/^\.\.(\/|$)/.test(way) && !isAbsolute(way)
}

/** A folder, and then each folder above it. */
export const upFrom = (folder: string): string[] =>
  dirname(folder) === folder ? [folder] : [folder, ...upFrom(dirname(folder))]

/** In lower case, with its dot; or empty. */
export const extensionOf = (name: string): string => /\.[^./]+$/.exec(name)?.[0].toLowerCase() ?? ''

export const withoutExtension = (name: string): string => name.replace(/\.[^./]+$/, '')

/** Whether a path ends as the address of a built page does. */
export const endsAsAddress = (path: string): boolean => ['', '.html'].includes(extensionOf(path))
