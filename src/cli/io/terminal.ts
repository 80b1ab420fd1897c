import { fstatSync, writeFileSync } from 'node:fs'

const STDOUT = 1

/** C0, DEL and C1, the line separators, and the marks that reorder text on screen. */
const CONTROL = /[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g

const asEscape = (mark: string): string => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`

/** One line that cannot drive a terminal. JSON stays valid and keeps its value. */
export const safeLine = (text: string): string => text.replace(CONTROL, asEscape)

/** As `safeLine`, but tabs and line ends stay. */
export const safeText = (text: string): string =>
  text.replace(CONTROL, (mark, at: number) =>
    /^([\t\n]|\r\n)/.test(text.slice(at, at + 2)) ? mark : asEscape(mark),
  )

/** The same link to a URL parser, with its control characters escaped or dropped as the parser would. */
export const safeLink = (link: string): string =>
  link.replace(/[\t\n\r]/g, '').replace(CONTROL, encodeURIComponent)

export const safeJson = (value: unknown): string => safeLine(JSON.stringify(value))

function quitQuietly(error: NodeJS.ErrnoException): never {
  // A reader that has seen enough, as `head` has, is no failure.
  if (error.code === 'EPIPE') process.exit()
  warn(`Cannot write the output: ${error.message}`)
  process.exit(2)
}

/** `process.stdout` takes no notice when a file accepts only part of a write, as on a disk that fills. */
function writeToFile(text: string | Uint8Array): void {
  try {
    writeFileSync(STDOUT, text)
  } catch (cause) {
    throw new Error(`Cannot write the output: ${(cause as Error).message}`, { cause })
  }
}

/** Resolves when the text is on its way, so that a slow reader holds the writer back. */
export function write(text: string | Uint8Array): Promise<void> {
  if (fstatSync(STDOUT).isFile()) return Promise.resolve(writeToFile(text))
  const { stdout } = process
  if (!stdout.listeners('error').includes(quitQuietly)) stdout.on('error', quitQuietly)
  return new Promise((resolve) => stdout.write(text, (error) => (error ? quitQuietly(error) : resolve())))
}

export const print = (line: string): Promise<void> => write(`${line}\n`)

export function warn(message: string): void {
  if (process.stderr.listenerCount('error') === 0) process.stderr.on('error', () => {})
  process.stderr.write(`hpurl: ${safeLine(message)}\n`)
}
