export const byId = <Found extends HTMLElement = HTMLElement>(id: string): Found =>
  document.getElementById(id) as Found
export const field = (id: string): HTMLInputElement => byId(id)

/** Children go in as nodes or as text, never as markup. */
export function element<Name extends keyof HTMLElementTagNameMap>(
  name: Name,
  properties: Partial<HTMLElementTagNameMap[Name]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Name] {
  const node = Object.assign(document.createElement(name), properties)
  node.append(...children)
  return node
}

export const shorten = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length)}…` : text

export const messageOf = (error: unknown): string =>
  shorten(error instanceof Error ? error.message : String(error), 400)

export function note(id: string, text: string, isBad = false): void {
  byId(id).textContent = text
  byId(id).classList.toggle('bad', isBad)
}

/** Shows what `work` has to say, or why it failed, in place. */
export async function report(id: string, work: () => string | Promise<string>): Promise<void> {
  try {
    note(id, await work())
  } catch (error) {
    note(id, messageOf(error), true)
  }
}

/** For work that may be overtaken: each call gives a test of whether it is still the latest. */
export function turns(): () => () => boolean {
  let latest = 0
  return () => {
    const turn = ++latest
    return () => turn === latest
  }
}
