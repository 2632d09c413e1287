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

/** Tombstones that their author wrote before being trusted. They count as untrusted until the user accepts them. */
export function declinedRemovals(): string[] {
  return readJson<string[]>(statePath('trust', 'declined.json')) ?? []
}

export function setDeclined(ids: readonly string[], declined: boolean): void {
  const others = declinedRemovals().filter((id) => !ids.includes(id))
  replaceFile(statePath('trust', 'declined.json'), JSON.stringify(declined ? [...others, ...ids] : others), {
    durable: true,
  })
}

let readerIsAgent = false

/** From now on, this process finds no post of an untrusted author: its title could instruct an agent too. */
export function readAsAgent(): void {
  readerIsAgent = true
}

export function hidesUntrustedPosts(): boolean {
  return readerIsAgent
}
