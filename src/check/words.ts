const BEYOND_ASCII = /[^\0-\x7f]/

/** In lower case and without accents. */
export function wordsOf(text: string): string[] {
  // Patterns that span Unicode take a while to compile.
  if (!BEYOND_ASCII.test(text)) return text.toLowerCase().match(/[a-z\d]+/g) ?? []
  const bare = text.normalize('NFKD').replace(/\p{M}/gu, '')
  return bare.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []
}

/** What is left of a heading under any rule for ids. */
export const lettersOf = (text: string): string => wordsOf(text).join('')
