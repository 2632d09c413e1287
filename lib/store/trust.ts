// Whose fetched records count here. Names are not authenticated: this guards against mistakes and bystanders.
import { statePath } from '../config/paths.ts'
import { readJson, replaceFile } from '../config/private-files.ts'
import { authorName } from './repository.ts'

export function trustPath(): string {
  return statePath('trust', 'authors.json')
}

/** Those whom the user has named. */
export function namedAuthors(): string[] {
  return readJson<string[]>(trustPath()) ?? []
}

/** With the user's own name, which is how their other machines count. */
export function trustedAuthors(): Set<string> {
  return new Set([authorName(), ...namedAuthors()])
}

export function setTrust(author: string, trusted: boolean): void {
  const others = namedAuthors().filter((name) => name !== author)
  replaceFile(trustPath(), JSON.stringify(trusted ? [...others, author] : others), { durable: true })
}

let readerIsAgent = false

/** From now on, this process finds no post of an untrusted author: its title could instruct an agent too. */
export function readAsAgent(): void {
  readerIsAgent = true
}

export function hidesUntrustedPosts(): boolean {
  return readerIsAgent
}
