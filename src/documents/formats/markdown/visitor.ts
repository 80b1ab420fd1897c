/** An element that Markdown makes, or that is written as HTML. */
export interface Tag {
  name: string
  start: number
  attributes?: readonly { name: string; value: string }[]
}

/** Hears of a document as it would be rendered, in order. Offsets are those of the source. */
export interface Visitor {
  open(tag: Tag): void
  close(name: string, end: number): void
  text(text: string, start: number, end: number): void
}

export const isHeading = (name: string): boolean => /^h[1-6]$/.test(name)

export const idsOf = ({ name: element, attributes = [] }: Tag): string[] =>
  attributes
    .filter(({ name, value }) => value && (name === 'id' || (name === 'name' && element === 'a')))
    .map(({ value }) => value)
