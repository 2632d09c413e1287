import { statSync } from 'node:fs'
import { basename, resolve } from 'node:path'
import { crypto, nameFor, randomHex } from '../config/digest.ts'
import { statePath } from '../config/paths.ts'
import { listFolder, readOrCreate, readText, replaceFile } from '../config/private-files.ts'
import { claimId } from '../store/aliases.ts'
import { originOf, type Checkout } from './checkout.ts'

const HASH_DIGITS = 10

export function projectName({ mainRoot }: Checkout): string {
  return basename(mainRoot).replace(/\.git$/, '') || 'root'
}

/** The same for the SSH and HTTPS spellings of one repository, and free of credentials. */
export function normaliseOrigin(url: string, from: string): string {
  const [, host, path] =
    /^(?!file:)[a-z+]+:\/\/(?:[^/]*@)?([^/:]+)(?::\d*)?\/(.*)/i.exec(url) ??
    /^(?!file:)(?:[^/]*@)?([^/:]+):\/*(.*)/.exec(url) ??
    []
  const address = host ? `${host}/${path}`.toLowerCase() : resolve(from, url.replace(/^file:\/\//, ''))
  return address.replace(/\/?(?:\.git)?\/*$/, '')
}

function idFrom(name: string, digits: string): string {
  const words = name.toLowerCase().match(/[a-z0-9]+/g) ?? ['project']
  return `${words.join('-').slice(0, 40)}-${digits.slice(0, HASH_DIGITS)}`
}

/** The same on every machine that knows the project by this address or name. */
export function projectIdFor(address: string): string {
  return idFrom(basename(address), crypto().createHash('sha256').update(address).digest('hex'))
}

/** The id that a new clone of its origin would get. */
export function idFromOrigin(checkout: Checkout): string | undefined {
  const origin = originOf(checkout)
  return origin && projectIdFor(normaliseOrigin(origin, checkout.mainRoot))
}

/** Of every checkout that this machine has seen. */
export function knownProjectIds(): Set<string | undefined> {
  return new Set(listFolder(statePath('checkouts')).map((name) => readText(statePath('checkouts', name))))
}

/** For a project of which only the name is known. */
export function projectIdForName(name: string): string {
  return projectIdFor(`named/${name}`)
}

/** Fixed at first sight. It is remembered by the folder's inode and birth, which a move keeps and a new clone does not. */
export function projectIdOf(checkout: Checkout): string {
  const { ino, birthtimeNs, ctimeNs } = statSync(checkout.mainRoot, { bigint: true })
  const byPath = statePath('checkouts', `${ino}-at-${nameFor(checkout.mainRoot)}`)
  // A file system that keeps no birth time reports zero, or the time of the last change.
  const byBirth = birthtimeNs === 0n ? byPath : statePath('checkouts', `${ino}-${birthtimeNs}`)
  return readOrCreate(byBirth, () => {
    const remembered = birthtimeNs === ctimeNs ? readText(byPath) : undefined
    if (remembered) return remembered
    const id = idFromOrigin(checkout) ?? idFrom(projectName(checkout), randomHex(HASH_DIGITS))
    claimId(id, (other) => knownProjectIds().has(other))
    if (birthtimeNs === ctimeNs) replaceFile(byPath, id)
    return id
  })
}

/** The part of a project's id that came from its name. */
export function nameInId(projectId: string): string {
  return projectId.replace(/-[^-]*$/, '')
}
