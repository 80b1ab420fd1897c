/** Parameters for JSON output: a repeated key gives an array. */
export function grouped(entries: [string, string][]): Record<string, string | string[]> {
  const params: Record<string, string | string[]> = Object.create(null)
  for (const [key, value] of entries) {
    const earlier = params[key]
    if (Array.isArray(earlier)) earlier.push(value)
    else params[key] = earlier === undefined ? value : [earlier, value]
  }
  return params
}
