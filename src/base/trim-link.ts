const SPACE = 0x20

/** A link without the spaces and control characters at its ends, which the URL parser drops too. */
export function trimLink(link: string): string {
  let start = 0
  let end = link.length
  while (start < end && link.charCodeAt(start) <= SPACE) start++
  while (start < end && link.charCodeAt(end - 1) <= SPACE) end--
  return link.slice(start, end)
}
