// Commits in bulk. Their trailers say which record each added, so no record is read.
import { runGit } from './git.ts'
import { MAX_OBJECT_BYTES } from './layout.ts'

/** Text is Latin-1, a character for each byte, so that a rewrite gives the bytes back as they were. */
export interface Commit {
  oid: string
  tree: string
  parent?: string
  /** The author's and the committer's line, and the blank line after them. */
  people: string
  message: string
  record?: string
  about?: string
}

const FORMAT = '%H%T%P%nauthor %an <%ae> %ad%ncommitter %cn <%ce> %cd%n%n%B'
const TRAILERS = /\nRecord: ([a-z]_[0-9a-z]{14})\n(?:About: ([a-z]_[0-9a-z]{14})\n)?/

function parse(text: string): Commit {
  const peopleAt = text.indexOf('\n') + 1
  const messageAt = text.indexOf('\n\n', peopleAt) + 2
  const message = text.slice(messageAt)
  const trailers = TRAILERS.exec(message)
  return {
    oid: text.slice(0, 40),
    tree: text.slice(40, 80),
    parent: peopleAt > 120 ? text.slice(80, 120) : undefined,
    people: text.slice(peopleAt, messageAt),
    message,
    record: trailers?.[1],
    about: trailers?.[2],
  }
}

/** Those that `tips` reach and `known` do not. A commit that the store no longer has is passed over. */
export async function readCommits(tips: readonly string[], known: readonly string[] = []): Promise<Commit[]> {
  if (tips.length === 0) return []
  const commits: Commit[] = []
  let rest = ''
  await runGit(
    ['log', '-z', '--first-parent', '--date=raw', `--format=${FORMAT}`, '--ignore-missing', '--stdin'],
    {
      input: `${[...tips, ...known.map((oid) => `^${oid}`)].join('\n')}\n`,
      onOutput(chunk) {
        const [more = '', ...starts] = chunk.toString('latin1').split('\0')
        if (rest.length < MAX_OBJECT_BYTES) rest += more
        for (const start of starts) {
          commits.push(parse(rest))
          rest = start
        }
      },
    },
  )
  return commits
}

export function authorOf({ people }: Commit): string {
  return Buffer.from(people.slice('author '.length, people.indexOf(' <')), 'latin1').toString()
}

/** What is left of a purged record's message. The commit stays, or a stale copy's push would be a fast-forward. */
export function emptiedMessage({ record, about }: Commit): string {
  return `removed\n\nRecord: ${record}\n${about ? `About: ${about}\n` : ''}`
}

export function isEmptied(commit: Commit): boolean {
  return commit.message === emptiedMessage(commit)
}

export class History {
  private readonly commits = new Map<string, Commit>()

  add(commits: readonly Commit[]): this {
    for (const commit of commits) this.commits.set(commit.oid, commit)
    return this
  }

  /** Oldest first. */
  lineTo(tip: string): Commit[] {
    const line: Commit[] = []
    for (let oid: string | undefined = tip; oid;) {
      const commit = this.commits.get(oid)
      if (!commit) throw new Error(`Commit ${oid} was not read.`)
      line.push(commit)
      oid = commit.parent
    }
    return line.reverse()
  }
}
