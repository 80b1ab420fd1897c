/** The link without the line breaks that mail has put into it, and the indentation that came with them. */
export const unwrapped = (link: string): string =>
  link
    .split(/[\r\n\t]/)
    .map((line) => line.trim())
    .join('')
