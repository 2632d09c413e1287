import { resembles } from '../config/near-miss.ts'

export function resemblesExport(word: string): boolean {
  return resembles(word, 'export')
}
