// YAML within limits. The library alone needs a kilobyte for each value, and compares each key with every other.
import { Composer, isScalar, Lexer, Parser, visit, type CST, type Document, type SchemaOptions } from 'yaml'
import { LIMITS } from '../../schemas/limits.ts'
import { oneLine } from '../config/plain-text.ts'

export const lineNumberAt = (text: string, offset: number): number => text.slice(0, offset).split('\n').length

function mistakeAt(text: string, offset: number, cause: string): Error {
  const number = lineNumberAt(text, offset)
  // A no-break space looks like a space, and is none to YAML.
  const line = text.split('\n', number).at(-1)?.replaceAll('\u00a0', '<no-break space>') ?? ''
  return new Error(`line ${number} is not valid JSON or YAML (${cause}): ${oneLine(line, 80)}`)
}

/** Stops early, since building the document recurses once for each level. */
function* tokensOf(text: string): Generator<CST.Token> {
  const parser = new Parser()
  let count = 0
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) {
      yield token
      if (token.type === 'error') return
    }
    // The document and the value being read are on the stack too.
    if (parser.stack.length - 2 > LIMITS.yamlNesting)
      throw new Error(`it is nested deeper than the limit of ${LIMITS.yamlNesting} levels`)
    // The lexer's own marks are control characters.
    if ((lexeme > ' ' || lexeme === '\n') && ++count > LIMITS.yamlPieces)
      throw new Error(`its keys, values, punctuation and lines are over the limit of ${LIMITS.yamlPieces}`)
  }
  yield* parser.end()
}

function refuseRepeatedKeys(document: Document, text: string): void {
  visit(document, {
    Map(_, { items }): void {
      const seen = new Set<unknown>()
      for (const { value, range } of items.map(({ key }) => key).filter((key) => isScalar(key))) {
        if (seen.has(value)) throw mistakeAt(text, range?.[0] ?? 0, 'a key is there twice')
        seen.add(value)
      }
    },
  })
}

/** JSON is YAML too. Throws an error whose message can follow a colon. */
export function readYamlDocument(text: string, schema?: SchemaOptions): Document | undefined {
  const composer = new Composer({ ...schema, uniqueKeys: false, logLevel: 'error' })
  const [document, second] = composer.compose(tokensOf(text), true, text.length)
  if (!document) return undefined
  const [problem] = document.errors
  if (problem) throw mistakeAt(text, problem.pos[0], problem.message)
  if (second) throw mistakeAt(text, second.range[0], 'a second document starts here')
  refuseRepeatedKeys(document, text)
  return document
}

export const readYaml = (text: string): unknown => readYamlDocument(text)?.toJS() ?? null
