// The yaml library, kept within the limits on nodes and depth.
import { Composer, type CST, type Document, Lexer, Parser } from 'yaml'
import { badDocument, COST, checkDepth, nodeMeter } from '../../limits.js'
import type { Content } from '../../reader.js'

/** The library builds a quoted string a character at a time, and a block of text a line at a time. */
function costOf(lexeme: string): number {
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
  // As in JSON, the later of two equal keys wins. The library's check for them takes quadratic time.
  const documents = [...new Composer({ uniqueKeys: false }).compose(tokensOf(content))]
  const [error] = documents.flatMap(({ errors }) => errors)
  if (!error) return documents
  const { line, column } = content.lines().positionAt(error.pos[0])
  badDocument(`The YAML is broken at line ${line}, column ${column}: ${error.message.slice(0, 120)}`)
}
