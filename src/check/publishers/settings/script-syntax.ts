// Questions about a program's syntax tree.
import type * as Ast from 'acorn'

const MUTATOR = /^(push|unshift|splice|pop|shift)$/

export const isFunction = ({ type }: Ast.AnyNode): boolean => /Function(Expression|Declaration)$/.test(type)

/** `isClosed` tells the nodes that are not looked into. */
export function* nodesIn(node: unknown, isClosed?: (node: Ast.AnyNode) => boolean): Generator<Ast.AnyNode> {
  if (typeof node !== 'object' || node === null) return
  if ('type' in node) {
    yield node as Ast.AnyNode
    if (isClosed?.(node as Ast.AnyNode)) return
  }
  for (const child of Object.values(node)) yield* nodesIn(child, isClosed)
}

/** `a.b.c` as its names. A computed key ends them. */
export function namesOf(node: Ast.AnyNode): string[] {
  if (node.type === 'Identifier') return [node.name]
  if (node.type !== 'MemberExpression') return []
  const isNamed = !node.computed && node.property.type === 'Identifier'
  return [...namesOf(node.object), isNamed ? (node.property as Ast.Identifier).name : '']
}

export const keyOf = (node: Ast.AnyNode): string =>
  node.type === 'Literal' ? String(node.value) : (namesOf(node)[0] ?? '')

export const declares = (pattern: Ast.Pattern, name: string): boolean =>
  [...nodesIn(pattern)].some((node) => node.type === 'Identifier' && node.name === name)

export function declaredBy(node: Ast.Declaration | null | undefined): string[] {
  if (node?.type === 'FunctionDeclaration') return [node.id.name]
  return node?.type === 'VariableDeclaration' ? node.declarations.flatMap(({ id }) => namesOf(id)) : []
}

/** The paths, such as `config.base`, that a statement anywhere in the file assigns to or adds to. */
export function changesIn(program: Ast.Program): string[][] {
  return [...nodesIn(program)].flatMap((node) => {
    if (node.type === 'AssignmentExpression') return [namesOf(node.left)]
    const called = node.type === 'CallExpression' ? namesOf(node.callee) : []
    return MUTATOR.test(called.at(-1) ?? '') ? [[...called.slice(0, -1), '']] : []
  })
}
