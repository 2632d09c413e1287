import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { dataHome, installRoot, statePath } from './paths.ts'
import { createFile, readText } from './private-files.ts'

/** These texts are files because hooks/run.sh needs them before anything is built. */
export function shippedText(name: 'guide' | 'welcome'): string {
  return readFileSync(join(installRoot, 'hooks', `${name}.txt`), 'utf8').trim()
}

/** What is recorded and where. Given once for each store: the mark's number goes up when more is recorded. */
export function takeWelcome(): string | undefined {
  const path = statePath('welcomed-2')
  return readText(path) === undefined && createFile(path, '')
    ? `${shippedText('welcome')} ${dataHome()}`
    : undefined
}
