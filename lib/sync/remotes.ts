// The remotes are ordinary ones in the store's git config, so that a plain `git push` there does the same.
import { resolve } from 'node:path'
import { nameFor } from '../config/digest.ts'
import { UserError } from '../config/errors.ts'
import { displayUrl, isLocalUrl, withoutCredentials } from '../config/git-urls.ts'
import { idsOfProject } from '../store/aliases.ts'
import { runGit } from '../store/git.ts'
import { partsOfRef, REF_ROOT } from '../store/refs.ts'
import { storeExists } from '../store/repository.ts'
import { peerRefOf, SESSION_ROOT } from './ref-names.ts'

export const EVERY_PROJECT = '*'

export interface Remote {
  name: string
  url: string
  /** Project ids, or `EVERY_PROJECT`. */
  projects: string[]
  /** Those whose sessions are sent too. */
  sessions: string[]
}

export async function readStoreConfig(): Promise<string> {
  return storeExists() ? (await runGit(['config', '--list', '-z'])).output.toString() : ''
}

export function remotesIn(config: string): Remote[] {
  const remotes = new Map<string, Remote>()
  for (const setting of config.split('\0')) {
    const [, name, key, value = ''] = /^remote\.([a-z0-9][\w-]*)\.(url|push)\n(.*)$/is.exec(setting) ?? []
    if (!name) continue
    const remote = remotes.get(name) ?? { name, url: '', projects: [], sessions: [] }
    remotes.set(name, remote)
    const [, root, project = EVERY_PROJECT] = /^(refs\/\w+)\/(?:([a-z0-9-]+)\/)?\*:/.exec(value) ?? []
    if (key === 'url') remote.url ||= value
    else if (root === REF_ROOT) remote.projects.push(project)
    else if (root === SESSION_ROOT) remote.sessions.push(project)
  }
  return [...remotes.values()].filter(({ url, projects }) => url && projects.length > 0)
}

export async function readRemotes(): Promise<Remote[]> {
  return remotesIn(await readStoreConfig())
}

/** With the other ids that each project goes by. */
export function withJoinedIds(remote: Remote, idsOf: (project: string) => string[]): Remote {
  const widen = (ids: string[]): string[] => [...new Set(ids.flatMap((id) => [id, ...idsOf(id)]))]
  return { ...remote, projects: widen(remote.projects), sessions: widen(remote.sessions) }
}

function names(ids: readonly string[], project: string): boolean {
  return ids.includes(EVERY_PROJECT) || idsOfProject(project).some((id) => ids.includes(id))
}

export function holdsProject({ projects }: Remote, project: string): boolean {
  return names(projects, project)
}

export function holdsSessions({ sessions }: Remote, project: string): boolean {
  return names(sessions, project)
}

/** Whether a ref, as its writer names it, goes to and comes from this remote. */
export function carries({ projects, sessions }: Remote, ref: string): boolean {
  const ids = ref.startsWith(`${SESSION_ROOT}/`) ? sessions : projects
  return ids.includes(EVERY_PROJECT) || ids.includes(partsOfRef(ref).project)
}

export function remoteAt(typed: string): Remote {
  const text = typed.trim()
  // oxlint-disable-next-line no-control-regex
  if (!text || /^-|[\x00-\x1f]/.test(text))
    throw new UserError(
      'bad-remote',
      `"${displayUrl(typed)}" is not a git URL or path. Give that of an empty, private repository.`,
    )
  const url = isLocalUrl(text) && !text.startsWith('file://') ? resolve(text) : text
  return { name: `sync-${nameFor(withoutCredentials(url)).slice(0, 8)}`, url, projects: [], sessions: [] }
}

const configure = (...args: string[]): Promise<unknown> =>
  runGit(['config', ...args], { writes: true, orStatus: 5 })

/** Under the store's lock. A remote without projects is taken out, and what was fetched from it stays. */
export async function saveRemote({ name, url, projects, sessions }: Remote): Promise<void> {
  const folders = (root: string, ids: string[]): string[] =>
    ids.map((id) => (id === EVERY_PROJECT ? `${root}/*` : `${root}/${id}/*`))
  const patterns = [...folders(REF_ROOT, projects), ...folders(SESSION_ROOT, sessions)]
  const section = `remote.${name}`
  const wanted = {
    fetch: patterns.map((pattern) => `+${pattern}:${peerRefOf(name, pattern)}`),
    push: patterns.map((pattern) => `${pattern}:${pattern}`),
  }
  const settings = (await readStoreConfig()).split('\0')
  // One value at a time, so that a kill cannot lose the other projects' settings.
  for (const [key, values] of Object.entries(wanted)) {
    const lead = `${section}.${key}\n`
    const present = settings.filter((one) => one.startsWith(lead)).map((one) => one.slice(lead.length))
    for (const value of values)
      if (!present.includes(value)) await configure('--add', `${section}.${key}`, value)
    for (const value of present) {
      if (!values.includes(value))
        await configure('--unset-all', `${section}.${key}`, `^${value.replace(/[+*.]/g, '\\$&')}$`)
    }
  }
  await (projects.length > 0
    ? configure('--replace-all', `${section}.url`, url)
    : configure('--unset-all', `${section}.url`))
  const usual = projects.length > 0 ? name : (await readRemotes()).at(-1)?.name
  await (usual ? configure('remote.pushDefault', usual) : configure('--unset', 'remote.pushDefault'))
}
