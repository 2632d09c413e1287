// Whether a finding is on the pull request already, in whatever words.
import type { Finding } from '../../../schemas/review.ts'
import { nameFor } from '../../config/digest.ts'
import type { Conversation } from './conversation.ts'
import { comparableLines, type Span } from './hunks.ts'
import { marker, markersIn } from './markers.ts'

/** A shorter line, such as `return x`, is all over a file. */
const TELLING_LENGTH = 12
const MOST_LINES = 40

function lineDigests({ file, quote }: Finding): string[] {
  const telling = comparableLines(quote, file).filter(({ length }) => length >= TELLING_LENGTH)
  return telling.slice(0, MOST_LINES).map((text) => nameFor(`${file}\n${text}`).slice(0, 10))
}

export function findingMarker(finding: Finding, run: string): string {
  return marker('finding', finding.id, run, ...lineDigests(finding))
}

/** `span` is its place in the pull request's diff. */
export function isPosted(
  finding: Finding,
  span: Span | undefined,
  ours: Conversation['ours'],
  run: string,
): boolean {
  const digests = new Set(lineDigests(finding))
  return ours.some(({ body, path, line, start_line }) =>
    markersIn(body, 'finding').some(([id, postedBy, ...lines]) => {
      if (id === finding.id) return true
      // Two findings of one run are two faults, even where they share a line.
      if (postedBy === run) return false
      if (span && line)
        return path === finding.file && span.line <= line && (start_line ?? line) <= span.endLine
      return lines.some((digest) => digests.has(digest))
    }),
  )
}
