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

export const button = (label: string, onclick: () => unknown): HTMLButtonElement =>
  element('button', { type: 'button', onclick }, label)

/** Leaves a field alone if it has the text already, so that it keeps its caret. */
export function showInField(input: { value: string }, text: string): void {
  if (input.value !== text.replace(/\r\n?/g, '\n')) input.value = text
}

/** For work that may be overtaken: each call gives a test of whether it is still the latest. */
export function turns(): () => () => boolean {
  let latest = 0
  return () => {
    const turn = ++latest
    return () => turn === latest
  }
}
