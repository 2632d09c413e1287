// Ids are kept. One that does not fit our pattern gets another, the same in every import.
import type { SourceEvent } from '../../schemas/agent-dailies.ts'
import { ID_PATTERN, ID_PREFIX, idAt, timeOf } from '../../schemas/ids.ts'
import { crypto } from '../config/digest.ts'

const PREFIXES: Record<SourceEvent['type'], string> = {
  post: ID_PREFIX.post,
  comment: ID_PREFIX.comment,
  answer: ID_PREFIX.answer,
  verdict: 'v',
  amend: ID_PREFIX.correction,
  retract: ID_PREFIX.retraction,
  issue: ID_PREFIX.issue,
}

function derived(prefix: string, from: string, time: number): string {
  return idAt(prefix, time, crypto().hash('sha256', from))
}

function kept(prefix: string, id: string, time: number): string {
  return id.startsWith(prefix) && ID_PATTERN.test(id) ? id : derived(prefix, id, time)
}

export function recordIdOf({ type, id, at }: Pick<SourceEvent, 'type' | 'id' | 'at'>): string {
  return kept(PREFIXES[type], id, at)
}

export function itemIdOf(id: string, postId: string): string {
  return kept(ID_PREFIX.item, id, timeOf(postId))
}

export function receiptIdOf(feedbackId: string): string {
  return derived(ID_PREFIX.receipt, feedbackId, timeOf(feedbackId))
}
