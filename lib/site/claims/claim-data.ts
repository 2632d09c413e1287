// The Claims tab's data. Only the watcher has it, so that no export can. It holds a short row for each session.
import { setImmediate as letOthersRun } from 'node:timers/promises'
import { VERDICTS } from '../../../schemas/claims.ts'
import {
  sessionOfStatement,
  type ClaimList,
  type ClaimSession,
  type Statement,
} from '../../../schemas/site-claims.ts'
import { ALL_SCOPE } from '../../../schemas/site.ts'
import { cachedClaims, keysWithClaims, rowPath, type Row } from '../../claims/kept/cache.ts'
import { countsBy, statementsOf } from '../../claims/kept/statements.ts'
import { readJson } from '../../config/private-files.ts'
import type { AddedRows, Work } from '../added-rows.ts'
import type { EditData } from '../edits/edit-data.ts'
import { scopePath } from '../site-post.ts'
import { recordedEdit } from './recorded-edits.ts'

const ROWS_AT_ONCE = 100
/** Only its own session can put a claim right, so one that has ended would raise an alarm for ever. This spans a weekend. */
const ALARM_LASTS_MS = 3 * 86_400_000

interface Listed {
  row: Row
  works: Work[]
}

function readListed(projectId: string, key: string): Listed | undefined {
  const row = readJson<Row>(rowPath(projectId, key))
  if (!row) return undefined
  const { project, session, title: headline, first, latest } = row
  const works = row.places.map((place) => {
    const scopes = scopePath(projectId, { ...place, session })
    return { ...place, project, session, headline, first, latest, scopes }
  })
  return { row, works }
}

function sessionOf({ row, works }: Listed): ClaimSession {
  const { places: _places, first: _first, latest: _latest, ...session } = row
  const { lane = '', issue, scopes = [] } = works.at(-1) ?? {}
  return { ...session, lane, issue, scope: scopes.at(-1) ?? ALL_SCOPE }
}

export class ClaimData {
  /** Settles when the rows have been read. The feed never waits for it. */
  loaded: Promise<void> = Promise.resolve()
  /** Is called when the cache turns out to have been deleted. */
  onMissing: () => void = () => {}
  private readonly edits: EditData
  private sessions = new Map<string, Listed>()

  constructor(edits: EditData) {
    this.edits = edits
  }

  /** False when there were no claims, and there are none now. */
  async readAll(projects: Iterable<string>): Promise<boolean> {
    const sessions = new Map<string, Listed>()
    for (const projectId of projects) {
      for (const key of keysWithClaims(projectId)) {
        const listed = readListed(projectId, key)
        if (listed) sessions.set(`${projectId}/${key}`, listed)
        if (sessions.size % ROWS_AT_ONCE === 0) await letOthersRun()
      }
    }
    const hadAny = this.sessions.size > 0
    this.sessions = sessions
    return hadAny || sessions.size > 0
  }

  read(projectId: string, key: string): void {
    const listed = readListed(projectId, key)
    if (listed) this.sessions.set(`${projectId}/${key}`, listed)
    else this.sessions.delete(`${projectId}/${key}`)
  }

  countInto(rows: AddedRows): void {
    for (const { row, works } of this.sessions.values()) {
      const alarms = Date.now() - Date.parse(row.time) < ALARM_LASTS_MS ? row.alarms : {}
      for (const node of new Set(works.flatMap((work) => rows.holding(work)))) {
        node.claims = (node.claims ?? 0) + row.counts.all
        for (const alarm of ['contradicted', 'stale'] as const)
          if (alarms[alarm]) node[alarm] = (node[alarm] ?? 0) + alarms[alarm]
        if (node.kind === 'session') node.label ||= row.title
      }
    }
  }

  /** `query` has a `verdict`, and a `claim` whose session is listed however old it is. */
  async list(scope: string, limit: number, query: URLSearchParams): Promise<ClaimList> {
    await this.loaded
    const verdict = VERDICTS.find((one) => one === query.get('verdict')) ?? 'all'
    const wanted = sessionOfStatement(query.get('claim') ?? '')
    const inScope = [...this.sessions.values()].filter(
      ({ works }) => scope === ALL_SCOPE || works.some(({ scopes }) => scopes.includes(scope)),
    )
    const matching = inScope
      .filter(({ row }) => row.counts[verdict] > 0)
      .sort((a, b) => (a.row.time < b.row.time ? 1 : -1))
    const shown = matching.filter(({ row }, position) => position < limit || row.key === wanted)
    return {
      sessions: shown.map(sessionOf),
      older: matching.length - shown.length,
      counts: countsBy((of) => inScope.reduce((sum, { row }) => sum + row.counts[of], 0)),
    }
  }

  /** Newest first. Null when they are not there just now. */
  async statements(projectId: string, key: string): Promise<Statement[] | null> {
    const row = this.sessions.get(`${projectId}/${key}`)?.row
    const claims = row && cachedClaims(projectId, key)
    if (row && !claims) this.onMissing()
    if (!row || !claims) return null
    const statements = statementsOf(key, claims)
    await this.edits.loaded
    const origins = this.edits.catalog.origins(projectId).filter(({ session }) => session === row.session)
    for (const finding of statements.flatMap(({ findings }) => findings))
      if (finding.evidence.edit) finding.recordedEdit = await recordedEdit(finding.evidence.edit, origins)
    return statements
  }
}
