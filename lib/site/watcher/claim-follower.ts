// Has another process judge what the kept sessions gain, and follows what that one writes.
import { projectsBehind } from '../../claims/kept/cache.ts'
import { startInBackground } from '../../config/background.ts'
import { readNews } from '../../sessions/kept/findings.ts'
import { SESSIONS, tipsByProject } from '../../store/refs.ts'
import type { ClaimData } from '../claims/claim-data.ts'
import { Serial } from './serial.ts'

/** Gathers the parts of one keep, and lets the page be painted first. */
const BEFORE_JUDGING_MS = 100
/** While old sessions are judged by the hundred, tabs hear of it this often. */
const BETWEEN_TELLINGS_MS = 250

export class ClaimFollower {
  private readonly looks = new Serial('following claims')
  private readonly claims: ClaimData
  private readonly onClaims: () => void
  private known = readNews()
  private lookQueued = false
  private isClosed = false
  private isJudging = false
  private isWanted = false
  private telling?: NodeJS.Timeout

  constructor(claims: ClaimData, onClaims: () => void) {
    this.claims = claims
    this.onClaims = onClaims
    this.looks.run(() => this.readAll())
    claims.loaded = this.looks.idle()
    claims.onMissing = () => this.judgeSoon()
    this.judgeSoon()
  }

  close(): Promise<void> {
    this.isClosed = true
    clearTimeout(this.telling)
    return this.looks.idle()
  }

  judgeSoon(): void {
    if (!this.isWanted && !this.isJudging)
      setTimeout(() => this.looks.run(async () => this.judge()), BEFORE_JUDGING_MS).unref()
    this.isWanted = true
  }

  /** For when the projects themselves may have changed. */
  startOver(): void {
    this.looks.run(() => this.readAll())
    this.judgeSoon()
  }

  look(): void {
    if (this.lookQueued) return
    this.lookQueued = true
    this.looks.run(async () => {
      this.lookQueued = false
      const [before, now] = [this.known, readNews()]
      const missed = now.changes - before.changes
      this.known = now
      if (now.era !== before.era || missed < 0 || missed > now.recent.length) return this.startOver()
      if (missed === 0) return
      for (const [projectId, key] of now.recent.slice(-missed)) this.claims.read(projectId, key)
      this.tell()
    })
  }

  private async readAll(): Promise<void> {
    if (await this.claims.readAll(tipsByProject(SESSIONS).keys())) this.tell()
  }

  private tell(): void {
    if (this.isClosed) return
    this.telling ??= setTimeout(() => {
      this.telling = undefined
      this.onClaims()
    }, BETWEEN_TELLINGS_MS)
  }

  private judge(): void {
    this.isWanted = false
    if (this.isClosed || projectsBehind().length === 0) return
    this.isJudging = true
    startInBackground('claims').once('close', () => {
      this.isJudging = false
      if (this.isWanted) this.looks.run(async () => this.judge())
    })
  }
}
