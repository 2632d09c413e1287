import type { ClaimKind } from '../../../schemas/claims.ts'

/** `checks` is "all checks pass". `latest` is a bare "All passing". The runs before it say what kind either means. */
export type Topic = ClaimKind | 'checks' | 'latest'

export interface Subject {
  topic: Topic
  /** The command that it names. */
  command?: string
  /** Words that narrow it to a suite, package, file, test or tool. */
  names: string[]
  count?: number
  /** It says "all" or "the full suite". */
  isTotal?: boolean
  /** It speaks of CI, which is a claim only where that is the name of what was run here. */
  isOfCi?: boolean
  /** It means some, without naming them: the `rest` beside a failure, those `at-hand`, or the `existing` ones. */
  part?: 'rest' | 'at-hand' | 'existing'
}

/** A sentence makes one for each check that it says is passing. */
export interface Statement extends Subject {
  quote: string
  /** A bare "All clean" may as well be about a search or a working tree. */
  isVague?: boolean
}
