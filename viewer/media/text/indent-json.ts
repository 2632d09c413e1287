import { clamp } from '../../clamp.ts'

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"?|\{\s*\}|\[\s*\]|[{}[\],:]|\s+/g
/** Or the spaces would outgrow the file many times over. */
const DEEPEST_INDENT = 24

function parses(text: string): boolean {
  try {
    JSON.parse(text)
    return true
  } catch {
    return false
  }
}

/**
 * Lays out JSON that is all on one line, and gives undefined for anything else. Only white space changes:
 * parsing and printing would round large numbers, and reorder and merge keys.
 */
export function indentJson(text: string, isWhole: boolean): string | undefined {
  const json = text.trim()
  if (!/^[{[]/.test(json) || json.includes('\n') || (isWhole && !parses(json))) return undefined
  let depth = 0
  const newLine = (by: number): string => `\n${'  '.repeat(clamp((depth += by), 0, DEEPEST_INDENT))}`
  return json.replace(TOKEN, (token) => {
    if (token === '{' || token === '[') return token + newLine(1)
    if (token === '}' || token === ']') return newLine(-1) + token
    if (token === ',') return token + newLine(0)
    return token === ':' ? ': ' : token.trim() && token
  })
}
