// Reads a configuration that is a program, as far as constants go. Nothing of it is ever run.
import { posix } from 'node:path'
import type * as Ast from 'acorn'
import { MAX_LENGTH, methodOf, ofObject, ofPaths, pathOf } from './script-builtins.js'
import { changesIn, declaredBy, declares, isFunction, keyOf, namesOf, nodesIn } from './script-syntax.js'
import {
  boundIn,
  changed,
  either,
  lazily,
  listOf,
  member,
  placeOf,
  tableOf,
  truthOf,
} from './script-values.js'
import { Setting } from './setting.js'

export interface ScriptSources {
  /** The text at a path from the project's folder. */
  read(path: string): string | undefined
  parse(text: string): Ast.Program
  parseJson(text: string): Ast.Expression
}

/** Gives a name's value when it is first asked for. */
type Scope = (name: string) => Setting
type Statement = Ast.Statement | Ast.ModuleDeclaration
type Callable = Ast.Function

const ENDINGS = ['', '.ts', '.mts', '.js', '.mjs', '.cjs', '.json', '/index.ts', '/index.js', '/index.mjs']
/** These give back the configuration or the plugin that they are handed. */
const WRAPPER = /^((define|extend)\w*(Config\w*|Plugin)|with(?!I18n)[A-Z]\w*|freeze)$/
/** How many expressions are evaluated before all that is left is unknown. */
const MAX_STEPS = 500_000
const MAX_BRANCHES = 1000
const MAX_DEPTH = 200

class Evaluator {
  readonly #modules = new Map<string, () => Setting>()
  readonly #functions = new Map<Setting, { node: Callable; scope: Scope; file: string }>()
  readonly #changes = new Map<string, string[][]>()
  #steps = 0
  #branches = 0
  #depth = 0

  constructor(readonly sources: ScriptSources) {}

  /** A table of a module's exports. A JSON file and `module.exports` are `default`. */
  exportsOf(file: string): Setting {
    if (!this.#modules.has(file))
      this.#modules.set(
        file,
        lazily(() => this.#load(file)),
      )
    return this.#modules.get(file)?.() as Setting
  }

  /** What a function gives, if it is one whose body can be read. */
  resultOf(callee: Setting, args: Setting[]): Setting | undefined {
    const { node, scope: outer, file } = this.#functions.get(callee) ?? {}
    if (!node || !outer || file === undefined) return undefined
    const withParameters: Scope = (name) => {
      const at = node.params.findIndex((parameter) => declares(parameter, name))
      const parameter = node.params[at]
      if (!parameter) return outer(name)
      const byDefault = (inner: Ast.AnyNode) => this.#value(inner, withParameters, file)
      return boundIn(parameter, name, args[at] ?? Setting.unknown, byDefault)
    }
    if (node.body.type !== 'BlockStatement') return this.#value(node.body, withParameters, file)
    const { body } = node.body
    return this.#returnedBy(body, this.#scopeOf(body, withParameters, file), file)
  }

  /** What statements return. Under a condition that is not known, it is either. */
  #returnedBy(statements: Statement[], scope: Scope, file: string): Setting | undefined {
    const returns = (node: Statement) =>
      [...nodesIn(node, isFunction)].some(({ type }) => type === 'ReturnStatement')
    const at = statements.findIndex(returns)
    const node = statements[at]
    if (node?.type === 'ReturnStatement')
      return node.argument ? this.#value(node.argument, scope, file) : Setting.absent
    if (node?.type !== 'IfStatement' || ++this.#branches > MAX_BRANCHES) return undefined
    const after = (branch?: Ast.Statement | null) => {
      const own = branch?.type === 'BlockStatement' ? branch.body : branch ? [branch] : []
      return this.#returnedBy([...own, ...statements.slice(at + 1)], this.#scopeOf(own, scope, file), file)
    }
    const truth = truthOf(this.#value(node.test, scope, file))
    if (truth !== undefined) return after(truth ? node.consequent : node.alternate)
    const [first, second] = [after(node.consequent), after(node.alternate)]
    return first && second && either(first, second)
  }

  #load(file: string): Setting {
    const text = this.sources.read(file) ?? ''
    let program: Ast.Program
    try {
      if (file.endsWith('.json')) {
        const data = this.#value(this.sources.parseJson(text), () => Setting.unknown, file)
        return new Setting({ fields: new Map([['default', data]]) })
      }
      program = this.sources.parse(text)
    } catch {
      return new Setting({ isOpen: true, label: `./${file}` })
    }
    this.#changes.set(file, changesIn(program))
    const scope = this.#scopeOf(program.body, (name) => placeOf(name, file), file)
    const fields = new Map<string, Setting>()
    let isOpen = false
    for (const node of program.body) {
      if (node.type === 'ExportDefaultDeclaration')
        fields.set('default', this.#value(node.declaration, scope, file))
      else if (node.type === 'ExportAllDeclaration') {
        const all = this.#imported(String(node.source.value), file)
        const named = node.exported ? [[keyOf(node.exported), all] as const] : all.entries
        for (const [name, value] of named)
          if (name !== 'default' && !fields.has(name)) fields.set(name, value)
        isOpen ||= all.isOpen
      } else if (node.type === 'ExportNamedDeclaration') {
        const from = node.source && this.#imported(String(node.source.value), file)
        for (const { local, exported } of node.specifiers)
          fields.set(keyOf(exported), from ? from.get(keyOf(local)) : scope(keyOf(local)))
        for (const name of declaredBy(node.declaration)) fields.set(name, scope(name))
      } else if (node.type === 'ExpressionStatement' && node.expression.type === 'AssignmentExpression') {
        const { left, right } = node.expression
        if (namesOf(left).join('.') === 'module.exports')
          fields.set('default', this.#value(right, scope, file))
      }
    }
    return new Setting({ fields, isOpen })
  }

  #imported(specifier: string, from: string): Setting {
    if (!specifier.startsWith('.')) return new Setting({ isOpen: true, label: specifier })
    const path = posix.join(posix.dirname(from), specifier)
    const candidates = [...ENDINGS.map((ending) => path + ending), path.replace(/js$/, 'ts')]
    const file = candidates.find(
      (name) => /\.([cm]?[jt]s|json)$/.test(name) && this.sources.read(name) !== undefined,
    )
    return file ? this.exportsOf(file) : new Setting({ isOpen: true, label: `./${path}` })
  }

  #scopeOf(statements: Statement[], outer: Scope, file: string): Scope {
    const values = new Map<string, () => Setting>()
    const scope: Scope = (name) => (values.get(name) ?? (() => outer(name)))()
    const define = (name: string, compute: () => Setting): void => {
      const changes = this.#changes.get(file)?.filter(([root]) => root === name) ?? []
      values.set(
        name,
        lazily(() => changes.reduce((value, [, ...path]) => changed(value, path), compute())),
      )
    }
    for (const statement of statements) {
      const node = (statement.type === 'ExportNamedDeclaration' && statement.declaration) || statement
      if (node.type === 'FunctionDeclaration') define(node.id.name, () => this.#value(node, scope, file))
      else if (node.type === 'ImportDeclaration')
        for (const specifier of node.specifiers)
          define(specifier.local.name, () => this.#binding(specifier, String(node.source.value), file))
      else if (node.type === 'VariableDeclaration')
        for (const { id, init } of node.declarations) {
          const whole = lazily(() => (init ? this.#value(init, scope, file) : Setting.unknown))
          if (id.type === 'Identifier') define(id.name, whole)
          else
            for (const part of id.type === 'ObjectPattern' ? id.properties : [])
              if (part.type === 'Property' && part.value.type === 'Identifier')
                define(part.value.name, () => member(whole(), keyOf(part.key)))
        }
    }
    return scope
  }

  #binding(specifier: Ast.ImportDeclaration['specifiers'][number], module: string, file: string): Setting {
    const exported = this.#imported(module, file)
    if (specifier.type === 'ImportNamespaceSpecifier') return exported
    const name = specifier.type === 'ImportSpecifier' ? keyOf(specifier.imported) : 'default'
    const value = member(exported, name)
    return value.isSet ? value : exported.get('default', name).or(Setting.unknown)
  }

  #value(node: Ast.AnyNode, scope: Scope, file: string): Setting {
    if (++this.#steps > MAX_STEPS || this.#depth > MAX_DEPTH) return Setting.unknown
    this.#depth++
    const value = this.#evaluate(node, scope, file)
    this.#depth--
    return (value.text ?? value.items).length > MAX_LENGTH ? Setting.unknown : value
  }

  #evaluate(node: Ast.AnyNode, scope: Scope, file: string): Setting {
    const of = (inner: Ast.AnyNode): Setting => this.#value(inner, scope, file)
    const written = (scalar: string): Setting =>
      new Setting({ scalar, origin: { file, offset: node.start + 1 } })
    switch (node.type) {
      case 'Literal':
        if (node.regex) return new Setting({ isOpen: true, label: `/${node.regex.pattern}` })
        if (node.bigint) return Setting.unknown
        return typeof node.value === 'string' ? written(node.value) : Setting.of(node.value)
      case 'TemplateLiteral': {
        const [head = '', ...rest] = node.quasis.map(({ value }) => value.cooked ?? '')
        if (rest.length === 0) return written(head)
        const filled = node.expressions.map((expression) => of(expression).text)
        if (filled.includes(undefined)) return Setting.unknown
        return Setting.of(head + rest.map((text, at) => filled[at] + text).join(''))
      }
      case 'Identifier':
        return node.name === 'undefined' ? Setting.absent : scope(node.name)
      case 'ArrayExpression':
        return listOf(node, of)
      case 'ObjectExpression':
        return tableOf(node, of)
      case 'MemberExpression': {
        const key = node.computed ? of(node.property).text : keyOf(node.property)
        if (key === undefined) return Setting.unknown
        return node.object.type === 'MetaProperty' ? placeOf(`__${key}`, file) : member(of(node.object), key)
      }
      case 'NewExpression': {
        const [path, base] =
          namesOf(node.callee)[0] === 'URL' ? node.arguments.map((part) => of(part).text) : []
        return path && base?.startsWith('./') ? pathOf(posix.dirname(base), path) : Setting.unknown
      }
      case 'BinaryExpression': {
        const [left, right] = [of(node.left).parts.scalar, of(node.right).parts.scalar]
        if (left !== undefined && right !== undefined && /^[=!]==$/.test(node.operator))
          return Setting.of((left === right) === (node.operator === '==='))
        const isText = node.operator === '+' && typeof left === 'string' && typeof right === 'string'
        return isText ? Setting.of(left + right) : Setting.unknown
      }
      case 'UnaryExpression': {
        const truth = node.operator === '!' ? truthOf(of(node.argument)) : undefined
        return truth === undefined ? Setting.unknown : Setting.of(!truth)
      }
      case 'LogicalExpression': {
        const left = of(node.left)
        if (left.isUnknown) return either(left, of(node.right))
        const stops = node.operator === '??' ? left.isSet : truthOf(left) === (node.operator === '||')
        return stops ? left : of(node.right)
      }
      case 'ConditionalExpression': {
        const truth = truthOf(of(node.test))
        if (truth === undefined) return either(of(node.consequent), of(node.alternate))
        return of(truth ? node.consequent : node.alternate)
      }
      case 'FunctionDeclaration':
      case 'FunctionExpression':
      case 'ArrowFunctionExpression': {
        const callable = new Setting({ isOpen: true, label: `./${file}` })
        this.#functions.set(callable, { node, scope, file })
        return callable
      }
      case 'CallExpression':
        return this.#called(node, of, file)
      case 'AwaitExpression':
        return of(node.argument)
      case 'ImportExpression':
        return this.#imported(of(node.source).text ?? '', file)
      default:
        // `as`, `satisfies`, `!` and `?.` wrap an expression and leave its value alone.
        return /^(TS|Chain)/.test(node.type) && 'expression' in node
          ? of(node.expression as Ast.AnyNode)
          : Setting.unknown
    }
  }

  #called(node: Ast.CallExpression, of: (node: Ast.AnyNode) => Setting, file: string): Setting {
    const args = node.arguments.map(of)
    const [first = Setting.absent] = args
    const names = namesOf(node.callee)
    const name = names.at(-1) ?? ''
    if (names.join('.') === 'require.resolve') return first
    if (name === 'require') {
      const exported = this.#imported(first.text ?? '', file)
      return exported.isUnknown ? exported : exported.get('default').or(exported)
    }
    if (names.join('.') === 'process.cwd') return pathOf()
    const owner = node.callee.type === 'MemberExpression' ? of(node.callee.object) : undefined
    if (owner && name === 'filter' && namesOf(node.arguments[0] ?? node)[0] === 'Boolean') return owner
    const callee = owner && name ? member(owner, name) : of(node.callee)
    const result =
      this.resultOf(callee, args) ??
      (owner && methodOf(owner, name, args, (...call) => this.resultOf(...call))) ??
      (names[0] === 'Object' ? ofObject(name, args) : undefined) ??
      (/^(node:)?(path|url)$/.test(callee.parts.label ?? '') ? ofPaths(name, args) : undefined)
    if (result) return result
    if (WRAPPER.test(name) && !first.parts.items) return this.resultOf(first, []) ?? first
    return new Setting({ isOpen: true, call: { module: callee.parts.label ?? '', name, args } })
  }
}

/** What a module exports by default. If that is a function, what it gives. */
export function readScript(file: string, sources: ScriptSources): Setting {
  const evaluator = new Evaluator(sources)
  const exported = evaluator.exportsOf(file).get('default')
  return evaluator.resultOf(exported, []) ?? exported
}
