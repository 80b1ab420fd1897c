// The yaml library, kept within the limits on nodes and depth.
import { Composer, CST, type Document, Lexer, Parser } from 'yaml'
import { badDocument, COST, checkDepth, nodeMeter } from '../../limits.js'
import type { Content } from '../../reader.js'

/** The marks that may begin a collection or a document. */
const OPENERS = new Set(['[', '{', '-', '?', '---', '...'])

/** As the library tells where a problem is. */
type Place = number | [number, number] | { offset: number }

/** The library builds a quoted string a character at a time, and a block of text a line at a time. */
function costOf(lexeme: string): number {
  if (lexeme === CST.SCALAR) return 0
  if (OPENERS.has(lexeme)) return COST.yamlOpener
  if (lexeme === ':' || lexeme === ',') return COST.yamlSeparator
  if (lexeme[0] === '"') return COST.yamlToken + lexeme.length * COST.character
  let lines = 1
  for (let at = lexeme.indexOf('\n', 1); at > 0; at = lexeme.indexOf('\n', at + 1)) lines++
  return lines * COST.yamlToken
}

function* tokensOf(content: Content): Generator<CST.Token> {
  // YAML takes a lone CR for a line break, and the library does not.
  const text = content.text().replace(/\r(?!\n)/g, '\n')
  const spend = nodeMeter(content.options)
  // All are counted first, so that a refusal is quick.
  for (const lexeme of new Lexer().lex(text)) spend(costOf(lexeme))
  const parser = new Parser()
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme)
    checkDepth(parser.stack.length - 1, content.options)
  }
  yield* parser.end()
}

export function parseYaml(content: Content): Document.Parsed[] {
  let problem: string | undefined
  function refuse(place: Place, message: string): never {
    const offset = typeof place === 'number' ? place : 'offset' in place ? place.offset : place[0]
    const { line, column } = content.lines().positionAt(offset)
    problem ??= `The YAML is broken at line ${line}, column ${column}: ${message.slice(0, 120)}`
    badDocument(problem)
  }

  // As in JSON, the later of two equal keys wins. The library's check for them takes quadratic time.
  const composer = new Composer({ uniqueKeys: false })
  // Left alone, it would keep every error and warning, at a kilobyte each.
  // The member is private, which is why package.json pins the version.
  const onError = (place: Place, _code: string, message: string, isWarning?: boolean) =>
    isWarning || refuse(place, message)
  Object.assign(composer, { onError })

  const documents: Document.Parsed[] = []
  for (const token of tokensOf(content)) {
    if (token.type === 'error') refuse(token, token.message)
    documents.push(...composer.next(token))
  }
  return [...documents, ...composer.end()]
}
