import { timeOf } from '../../schemas/ids.ts'
import { print, printJson } from '../config/output.ts'
import { counted, oneLine } from '../config/plain-text.ts'
import { localMinute } from '../config/times.ts'
import { entriesIn } from '../devlog/summary/in-period.ts'
import { headline, type Thread } from '../feed/thread.ts'
import { placeOf } from '../project/place.ts'
import type { Arguments } from './arguments.ts'
import { projectsChosen } from './chosen-projects.ts'
import { choiceOf } from './devlog-choice.ts'
import { postJson } from './json-views.ts'
import { sayNothingListed, warnOfUnknownNames } from './nothing-listed.ts'

const USUAL_DAYS = 30

function describe({ post, recorded, retraction, untrusted }: Thread, withProject: boolean): string {
  const commits = post.devlog?.commits.length ?? 0
  // Before the title, which therefore cannot hide them.
  const marks = [
    untrusted && `[untrusted: ${oneLine(post.author, 40)}] `,
    retraction && '[retracted] ',
    recorded && '[edited] ',
  ]
  const facts = [
    oneLine(`${withProject ? `${post.project}/` : ''}${post.issue ?? post.lane}`),
    commits > 0 && counted(commits, 'commit'),
    post.items.length > 0 && counted(post.items.length, 'file'),
  ]
  const title = marks.filter(Boolean).join('') + oneLine(headline(post), 80)
  return `${post.id}  ${localMinute(timeOf(post.id))}  ${title} (${facts.filter(Boolean).join(', ')})`
}

export async function run(args: Arguments): Promise<void> {
  const [all, choice] = [args.has('all'), choiceOf(args, USUAL_DAYS)]
  const indexes = await projectsChosen(args, placeOf(process.cwd()))
  warnOfUnknownNames(args, indexes)
  const found = entriesIn(indexes, choice, choice.issue)
  const threads = found
    .filter(({ retraction }) => !retraction || all || args.has('retracted'))
    .toReversed()
    .slice(0, args.limit())
  if (args.has('json')) return printJson(threads.map((thread) => postJson(thread)))
  if (threads.length > 0) return print(threads.map((thread) => describe(thread, all)).join('\n'))
  const hint =
    found.length > 0
      ? '--retracted lists those that were taken back.'
      : '--since looks further back, and "dailies devlog add" records one.'
  sayNothingListed(args, `No entry matches since ${localMinute(choice.since)}. ${hint}`)
}
