// Where a summary's material is: each project's two indexes, and its repository.
import { existsSync } from 'node:fs'
import { settingsFor } from '../../config/user-config.ts'
import { nameOfProject } from '../../feed/find.ts'
import { openFeed } from '../../feed/queries.ts'
import { knownSessions, readSession } from '../../handoff/sessions.ts'
import { findCheckout } from '../../project/checkout.ts'
import { placeOf, type Place } from '../../project/place.ts'
import { openSessions } from '../../sessions/filing.ts'
import { newestSessions } from '../../sessions/kept/sessions.ts'
import { mainIdOf } from '../../store/aliases.ts'
import type { ProjectIndex } from '../../store/index/project-index.ts'
import { SESSIONS, tipsByProject } from '../../store/refs.ts'

export interface Source {
  project: string
  feed: ProjectIndex
  sessions: ProjectIndex
  /** A worktree of it. Absent when this machine has none. */
  root?: string
  /** The user's setting. */
  mainBranch?: string
}

/** Records hold no path, so a project is found where this machine's sessions worked on it. */
function placesOfSessions(): Map<string, Place> {
  const roots = new Set(knownSessions().flatMap((id) => readSession(id)?.root ?? []))
  const places = [...roots]
    .filter((root) => existsSync(root))
    .map(findCheckout)
    .filter(({ commonDir, mainRoot }) => commonDir && existsSync(mainRoot))
    .map(({ root }) => placeOf(root))
  return new Map(places.map((place) => [place.projectId, place]))
}

function nameOf(feed: ProjectIndex, sessions: ProjectIndex): string {
  const posted = nameOfProject(feed)
  if (posted !== feed.project) return posted
  const [newest] = newestSessions([sessions])
  return newest?.root.project ?? posted
}

async function openSource(projectId: string, place?: Place): Promise<Source> {
  const [feed, sessions] = [await openFeed(projectId), await openSessions(projectId)]
  return {
    project: place?.project ?? nameOf(feed, sessions),
    feed,
    sessions,
    root: place?.root,
    mainBranch: place && settingsFor(place).mainBranch,
  }
}

/** This project, or with `all` every one. */
export async function openSources(here: Place, all: boolean): Promise<Source[]> {
  if (!all) return [await openSource(here.projectId, here)]
  const places = placesOfSessions().set(here.projectId, here)
  const ids = [here.projectId, ...tipsByProject().keys(), ...tipsByProject(SESSIONS).keys()].map((id) =>
    mainIdOf(id),
  )
  const sources: Source[] = []
  for (const id of new Set(ids)) sources.push(await openSource(id, places.get(id)))
  return sources
}
