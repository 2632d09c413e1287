// Brings the cached claims up to the store. It may read whole transcripts, so it has a process of its own.
import { rmSync } from 'node:fs'
import { nameFor } from '../../config/digest.ts'
import { log } from '../../config/log.ts'
import { statePath } from '../../config/paths.ts'
import { listFolder, readJson, removeFile, replaceFile } from '../../config/private-files.ts'
import { inTurn } from '../../config/process-lock.ts'
import { openSessions } from '../../sessions/filing.ts'
import { ACTIVITY } from '../../sessions/kept/filing.ts'
import { findingsPath, readNews, writeFindings } from '../../sessions/kept/findings.ts'
import { withSessionLock } from '../../sessions/kept/omissions.ts'
import { readSession } from '../../sessions/kept/sessions.ts'
import { HistoryRewritten, recordsAdded } from '../../store/difference.ts'
import { newestFirst } from '../../store/index/project-index.ts'
import type { Tips } from '../../store/refs.ts'
import { advance } from './advance.ts'
import {
  currentTrust,
  judgedPath,
  projectsBehind,
  rowPath,
  RULES,
  stampPath,
  type Judged,
  type Stamp,
} from './cache.ts'
import { rowOf } from './row.ts'

/** After this long with one project, it looks for news, so that no fresh turn waits behind a year of old sessions. */
const STINT_MS = 500

/** Undefined when the history was rewritten. */
async function sessionsThatGrew(before: Tips, after: Tips): Promise<string[] | undefined> {
  const parts: { session: string; time: string }[] = []
  try {
    for await (const batch of recordsAdded(before, after)) {
      for (const { decoded } of batch)
        if (decoded.status === 'read' && decoded.record.kind === 'transcript')
          parts.push({ session: decoded.record.session, time: decoded.record.time })
    }
  } catch (error) {
    if (error instanceof HistoryRewritten) return undefined
    throw error
  }
  return parts.toSorted((a, b) => b.time.localeCompare(a.time)).map(({ session }) => session)
}

async function pendingAt(projectId: string, tips: Tips, trust: string): Promise<string[]> {
  const stamp = readJson<Stamp>(stampPath(projectId))
  const grown = stamp?.trust === trust ? await sessionsThatGrew(stamp.tips, tips) : undefined
  const sessions =
    stamp && grown
      ? [...grown, ...stamp.pending]
      : Array.from(newestFirst<string>([await openSessions(projectId)], ACTIVITY), ({ value }) => value)
  return [...new Set(sessions)]
}

async function judgeSession(projectId: string, session: string, era: string): Promise<void> {
  const key = nameFor(session)
  // A keep commits the main file before the subagents', whose runs may decide its claims.
  const stored = await withSessionLock(session, async () =>
    readSession(await openSessions(projectId), session, { onlyTrusted: true }),
  )
  const judged = stored && (await advance(stored, readJson<Judged>(judgedPath(projectId, key))))
  const row = stored && judged && rowOf(stored, [...judged.claims, ...judged.last])
  await writeFindings(era, () => {
    if (judged) replaceFile(judgedPath(projectId, key), JSON.stringify(judged))
    else removeFile(judgedPath(projectId, key))
    if (row) replaceFile(rowPath(projectId, key), JSON.stringify(row))
    return row || removeFile(rowPath(projectId, key)) ? [[projectId, key]] : []
  })
}

async function workOn(projectId: string, tips: Tips, era: string): Promise<void> {
  const trust = currentTrust()
  const pending = await pendingAt(projectId, tips, trust)
  const until = performance.now() + STINT_MS
  for (let session; performance.now() < until && (session = pending.shift()) !== undefined;)
    await judgeSession(projectId, session, era).catch((error: unknown) =>
      log('judging a kept session', error),
    )
  const stamp: Stamp = { tips, trust, pending }
  await writeFindings(era, () => replaceFile(stampPath(projectId), JSON.stringify(stamp)))
}

export function catchUpClaims(): Promise<void> {
  return inTurn(statePath('keeping', 'claims'), async () => {
    for (const rules of listFolder(findingsPath()))
      if (rules !== RULES)
        await writeFindings(readNews().era, () => rmSync(findingsPath(rules), { recursive: true }))
    const failed = new Set<string>()
    for (;;) {
      const { era } = readNews()
      const behind = projectsBehind().filter(([projectId]) => !failed.has(projectId))
      if (behind.length === 0) return
      for (const [projectId, tips] of behind) {
        await workOn(projectId, tips, era).catch((error: unknown) => {
          failed.add(projectId)
          log(`judging the sessions of ${projectId}`, error)
        })
      }
    }
  })
}
