import { inDollars } from '../agents/budget.ts'
import { describeAgent } from '../agents/choice.ts'
import { UserError } from '../config/errors.ts'
import { print, printError, printJson } from '../config/output.ts'
import { counted, oneLine } from '../config/plain-text.ts'
import { currentSession } from '../config/settings.ts'
import { laneKey, seeSession } from '../handoff/sessions.ts'
import { placeOf } from '../project/place.ts'
import { filesFrom, postedBy } from '../reel/deliver.ts'
import { makeReel, type MadeReel } from '../reel/make-reel.ts'
import type { ReelOptions } from '../reel/material.ts'
import { requireTools } from '../reel/review.ts'
import { findSpeakers } from '../reel/voice/speakers.ts'
import { gitUrlIn } from '../sessions/sources/fetched-repository.ts'
import { mayOpenBrowser } from '../site/browser.ts'
import { present } from '../site/present.ts'
import type { Journal } from '../stages/journal.ts'
import { beginRun, findRun, holdRun } from '../stages/open-run.ts'
import type { Run } from '../stages/run.ts'
import { redactText } from '../sessions/redact/text.ts'
import type { Arguments } from './arguments.ts'
import { printFailedRun } from './failed-run.ts'
import { whereItIs } from './publish.ts'
import { reelOptionsOf } from './reel-options.ts'
import { NEWEST_RUN } from './specs/spec.ts'
import { stageReporter } from './stage-progress.ts'

const KIND = 'reel'
const BESIDE_RESUME: readonly (string | undefined)[] = ['resume', 'json', 'no-open', undefined]

/** A run keeps its options, so one that could never end is not begun. */
async function begun(options: ReelOptions): Promise<Journal<ReelOptions>> {
  await requireTools()
  if (options.voice && options.voice !== 'auto') await findSpeakers(options.voice)
  return beginRun(KIND, placeOf(options.folder).projectId, options)
}

function resumed(args: Arguments): Journal<ReelOptions> {
  const other = args.inOrder.find(({ name }) => !BESIDE_RESUME.includes(name))
  if (other)
    throw args.misuse(`A resumed run keeps its own options, so --${other.name} cannot go with --resume`)
  const id = args.positionals[0] ?? args.all('resume').find((value) => value !== NEWEST_RUN)
  const journal = findRun<ReelOptions>(KIND, placeOf(process.cwd()).projectId, id)
  if (journal.ended)
    throw new UserError(
      'run-ended',
      `Run ${journal.id} has ended, and has nothing to resume. Start a new one.`,
    )
  return journal
}

function scriptJson({ script, film }: MadeReel): object[] {
  return script.scenes.map(({ scene, evidence }, at) => ({
    kind: scene.kind,
    start: film.scenes[at]?.start,
    end: film.scenes[at]?.end,
    lines: scene.lines,
    evidence: {
      id: evidence.id,
      source: evidence.source,
      says: evidence.says.map((text) => redactText(text)),
    },
  }))
}

async function report(
  args: Arguments,
  { journal, dollars }: Run<ReelOptions>,
  made: MadeReel,
): Promise<void> {
  const { post, film, voices, warnings, findings } = made
  const thread = await postedBy(journal)
  if (!thread) throw new UserError('post-not-found', `The reel's post, ${post}, is gone. Make a new reel.`)
  const files = await filesFrom(thread, journal.options.out)
  const session = currentSession()
  if (session)
    seeSession(session, placeOf(journal.options.folder), laneKey(journal.projectId, thread.post.lane))
  const presented = await present(post, session, !args.has('no-open') && mayOpenBrowser())
  const cuts = made.script.cuts.map(({ text, reason }) => ({
    text: redactText(text),
    reason: redactText(reason),
  }))
  for (const { text, reason } of cuts) printError(`dailies: Cut "${oneLine(text)}": ${reason}.`)
  for (const warning of warnings) printError(`dailies: ${warning}`)
  if (presented.problem)
    printError(`dailies: The reel is stored, but cannot be shown yet. ${presented.problem}`)

  const { url } = presented
  const { seconds, width, height } = film
  if (args.has('json')) {
    const stages = journal.stages.map(({ done: _done, ...stage }) => stage)
    const about = { seconds, width, height, voices, scenes: scriptJson(made), claims: findings.verdicts }
    return printJson({
      run: journal.id,
      ...files,
      post: { id: post },
      url,
      ...about,
      cuts,
      stages,
      dollars,
      warnings,
    })
  }
  const cost = journal.options.model ? `, for ${inDollars(dollars)}` : ''
  print(
    [
      `Made a reel of ${seconds.toFixed(0)} s in ${counted(film.scenes.length, 'scene')}${cost}.`,
      `  Video      ${files.video}`,
      `  Subtitles  ${files.subtitles}`,
      `  Poster     ${files.poster}`,
      `Posted for approval as ${post}${url ? `: ${url}` : ''}`,
      ...(session ? whereItIs(presented) : []),
    ].join('\n'),
  )
}

export async function run(args: Arguments): Promise<void> {
  const options = args.has('resume') ? undefined : await reelOptionsOf(args)
  const journal = options ? await begun(options) : resumed(args)
  const { source, model } = journal.options
  const typedUrl = options && source && gitUrlIn(source) ? args.positionals[0] : undefined
  const reporter = stageReporter()
  await holdRun(journal, reporter, async (held) => {
    if (model)
      printError(
        `Budget: ${inDollars(model.budget)} for ${describeAgent(model.agent)}, of which ${inDollars(held.dollars)} is spent.`,
      )
    printError(`Run ${journal.id}. If it stops, continue with: dailies reel --resume ${journal.id}`)
    try {
      await report(args, held, await makeReel(held, typedUrl))
    } catch (error) {
      printFailedRun(args, journal.id, error)
      throw error
    } finally {
      reporter.end()
    }
    // The store has the reel now, so the run need hold nothing of the project's.
    held.end({ discard: true })
  })
}
