/** YAML between `---` lines, or TOML between `+++` lines. */
const FRONT_MATTER = /^\ufeff?(---|\+\+\+)[ \t]*(?:\r\n?|\n)(?![\r\n])(.*?)^(?:\1|\.\.\.)[ \t]*$/msy

/** The text between the fences, and the whole with them. */
export function frontMatterOf(source: string): { text: string; whole: string } | undefined {
  FRONT_MATTER.lastIndex = 0
  const match = FRONT_MATTER.exec(source)
  return match ? { text: match[2] as string, whole: match[0] } : undefined
}
