import { readdirSync } from 'node:fs'
import { PROJECT_ID_PATTERN } from '../../schemas/ids.ts'
import { tolerating, unlessMissing } from '../config/errors.ts'
import { storePath } from '../config/paths.ts'
import { listFolder, readText } from '../config/private-files.ts'
import { idsOfProject, mainIdOf, readAliases } from './aliases.ts'

/** Refs that are read, and sent, together. */
export interface Stream {
  /** Holds only what this machine wrote, so that a plain `git push` sends nobody's stale copy. */
  own: string
  /** What was fetched: `<remote>/<project>/<writer>`. */
  peers: string
}

export const FEED: Stream = { own: 'refs/dailies', peers: 'refs/peers' }
/** Transcripts and edits, which leave the machine only when the user asks. */
export const SESSIONS: Stream = { own: 'refs/sessions', peers: 'refs/peer-sessions' }
export const STREAMS = [FEED, SESSIONS]

export const { own: REF_ROOT, peers: PEER_ROOT } = FEED

/** The commit at the tip of each ref, by the ref's name. */
export type Tips = Record<string, string>

export function refName(project: string, writer: string, { own }: Stream = FEED): string {
  return `${own}/${project}/${writer}`
}

/** Every ref of ours ends so, whatever its root. */
export function partsOfRef(ref: string): { project: string; writer: string } {
  const [project = '', writer = ''] = ref.split('/').slice(-2)
  return { project, writer }
}

export function isOwnRef(ref: string): boolean {
  return STREAMS.some(({ own }) => ref.startsWith(`${own}/`))
}

function addLooseTips(tips: Tips, folder: string): void {
  for (const entry of unlessMissing(() => readdirSync(storePath(folder), { withFileTypes: true })) ?? []) {
    const ref = `${folder}/${entry.name}`
    if (entry.isDirectory()) addLooseTips(tips, ref)
    else if (!ref.endsWith('.lock')) {
      const tip = tolerating(['EISDIR'], () => readText(storePath(ref))?.trim())
      if (tip) tips[ref] = tip
    }
  }
}

/** A packed ref may have no folder, so `isWanted` picks those. */
function readTips(folders: readonly string[], isWanted: (ref: string) => boolean): Tips {
  const tips: Tips = {}
  for (const folder of folders) addLooseTips(tips, folder)
  // Read after the loose refs: `git pack-refs` writes this file before it deletes them.
  for (const line of readText(storePath('packed-refs'))?.split('\n') ?? []) {
    if (isWanted(line.slice(41))) tips[line.slice(41)] ??= line.slice(0, 40)
  }
  return tips
}

export function tipsUnder(...folders: string[]): Tips {
  return readTips(folders, (ref) => folders.some((folder) => ref.startsWith(`${folder}/`)))
}

export function tipOf(ref: string): string | undefined {
  return tipsUnder(ref.slice(0, ref.lastIndexOf('/')))[ref]
}

/** A remote's copy of one of our own refs adds nothing to read. */
function withoutEchoes(tips: Tips, stream: Stream): Tips {
  return Object.fromEntries(
    Object.entries(tips).filter(([ref]) => {
      const { project, writer } = partsOfRef(ref)
      return isOwnRef(ref) || !(refName(project, writer, stream) in tips)
    }),
  )
}

/** All that is read of a project: our own refs and the fetched ones, under each of its ids. */
export function tipsOf(project: string, stream: Stream = FEED): Tips {
  const { own, peers } = stream
  const ids = idsOfProject(project)
  const roots = [own, ...listFolder(storePath(peers)).map((remote) => `${peers}/${remote}`)]
  const isWanted = (ref: string): boolean =>
    (ref.startsWith(`${own}/`) || ref.startsWith(`${peers}/`)) && ids.includes(partsOfRef(ref).project)
  return withoutEchoes(
    readTips(
      roots.flatMap((root) => ids.map((id) => `${root}/${id}`)),
      isWanted,
    ),
    stream,
  )
}

/** By each project's main id. */
export function groupByProject(tips: Tips): Map<string, Tips> {
  const [projects, aliases] = [new Map<string, Tips>(), readAliases()]
  for (const [ref, tip] of Object.entries(tips)) {
    const project = mainIdOf(partsOfRef(ref).project, aliases)
    if (PROJECT_ID_PATTERN.test(project))
      projects.set(project, Object.assign(projects.get(project) ?? {}, { [ref]: tip }))
  }
  return projects
}

export function tipsByProject(stream: Stream = FEED): Map<string, Tips> {
  return groupByProject(withoutEchoes(tipsUnder(stream.own, stream.peers), stream))
}

export function sameTips(a: Tips, b: Tips): boolean {
  return Object.keys({ ...a, ...b }).every((ref) => a[ref] === b[ref])
}
