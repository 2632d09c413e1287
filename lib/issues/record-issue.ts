import type { IssueFacts } from '../../schemas/issue.ts'
import { LIMITS } from '../../schemas/limits.ts'
import type { IssueSnapshot } from '../../schemas/records.ts'
import { oneLine } from '../config/plain-text.ts'
import { WHILE_ALIVE, withProcessLock } from '../config/process-lock.ts'
import { openFeed } from '../feed/queries.ts'
import { appendRecord, signature } from '../store/append.ts'
import { factsOf, latestIssue } from './snapshots.ts'
import { statePathOf, type Issue } from './state.ts'

/** Undefined for anything but an http or https address. A password in it is dropped. */
export function webAddress(text: string | undefined): string | undefined {
  if (!text || text.length > LIMITS.lineLength || !/^https?:\/\//i.test(text) || !URL.canParse(text))
    return undefined
  return Object.assign(new URL(text), { username: '', password: '' }).href
}

function line(text = ''): string | undefined {
  return oneLine(text.toWellFormed(), LIMITS.lineLength) || undefined
}

function lines(texts: readonly string[] = []): string[] {
  return [...new Set(texts.slice(0, LIMITS.tagsPerPost).flatMap((text) => line(text) ?? []))]
}

function prose(text = ''): string {
  const whole = text.replace(/\r\n?/g, '\n').trim()
  const fitting = whole.length > LIMITS.textLength ? `${whole.slice(0, LIMITS.textLength - 1)}…` : whole
  return fitting.toWellFormed()
}

function contentOf(
  facts: IssueFacts,
): Pick<IssueSnapshot, Exclude<keyof IssueFacts, 'description'> | 'text'> {
  return {
    title: line(facts.title),
    status: line(facts.status),
    url: webAddress(facts.url),
    project: line(facts.project),
    milestone: line(facts.milestone),
    labels: lines(facts.labels),
    assignee: line(facts.assignee),
    details: lines(facts.details),
    text: prose(facts.description),
  }
}

/** Stores what `revise` makes of the summary so far. False when that is no change, which writes nothing. */
export function recordIssue(
  issue: Issue,
  by: IssueSnapshot['by'],
  revise: (known: IssueFacts) => IssueFacts,
): Promise<boolean> {
  const { projectId, key } = issue
  return withProcessLock(statePathOf('writing', issue), WHILE_ALIVE, async () => {
    const latest = latestIssue(await openFeed(projectId), key)
    const known = latest ? factsOf(latest) : {}
    const content = contentOf(revise(known))
    if (JSON.stringify(content) === JSON.stringify(contentOf(known))) return false
    // By time between machines that have not met, and always after what this one has seen.
    const clock = Math.max(Date.now(), (latest?.clock ?? 0) + 1)
    const snapshot: IssueSnapshot = { ...signature('issue'), by, clock, key, ...content }
    await appendRecord(projectId, snapshot, `issue: ${key} ${content.title ?? ''}`)
    return true
  })
}
