// The stages of a reel, in order. A resumed run goes through this again, and is given what was saved.
import type { Film } from '../../schemas/reel.ts'
import { UserError } from '../config/errors.ts'
import { counted, oneLine } from '../config/plain-text.ts'
import { placeOf } from '../project/place.ts'
import { envValuesIn } from '../sessions/redact/env-values.ts'
import type { Run, Stage } from '../stages/run.ts'
import { postOnce } from './deliver.ts'
import { Director } from './director.ts'
import { fitting, ranked, runningOrder } from './edit.ts'
import { faultsInScript, faultsInSpending } from './gate.ts'
import { ground, type Grounded } from './ground/ground.ts'
import { ingest } from './ingest/ingest.ts'
import { nothingToTell } from './ingest/nothing.ts'
import type { Findings, Material, ReelOptions, Story } from './material.ts'
import { renderFilm } from './render/render.ts'
import { review, type Review } from './review.ts'
import { storyboardOf, writeScript } from './script/script.ts'
import { keysOf } from './told.ts'
import { verify } from './verify.ts'
import { voiceStoryboard } from './voice/voice.ts'

const MOST_RECUTS = 2

export interface MadeReel {
  post: string
  script: Grounded
  film: Film
  findings: Findings
  voices: string[]
  warnings: string[]
}

interface Production {
  run: Run<ReelOptions>
  material: Material
  findings: Findings
  secrets: string[]
  director?: Director
}

/** One time round from script to review. A script that the gate will refuse is never filmed. */
interface Take {
  script: Grounded
  shot?: Review & { film: Film; voices: string[]; warnings: string[] }
}

function reporting({ folder, progress }: Stage): { folder: string; onProgress(share: number): void } {
  return { folder, onProgress: (share) => progress(`${Math.round(share * 100)}%`) }
}

function linesIn({ scenes }: Pick<Grounded, 'scenes'>): number {
  return scenes.reduce((sum, { scene }) => sum + scene.lines.length, 0)
}

async function shoot({ run, director }: Production, script: Grounded, round: number): Promise<Take['shot']> {
  const { voice, scale } = run.journal.options
  const storyboard = storyboardOf(script)
  const narration = await run.stage(
    'voice',
    (stage) => voiceStoryboard(storyboard, { ...reporting(stage), voice }),
    {
      round,
      describe: ({ voices }) => voices.join(', ') || 'captions alone',
    },
  )
  const film = await run.stage(
    'render',
    (stage) => renderFilm(storyboard, narration, { ...reporting(stage), scale }),
    {
      round,
      describe: ({ seconds, width, height }) => `${seconds.toFixed(0)} s at ${width}×${height}`,
    },
  )
  const reviewed = await run.stage(
    'review',
    async (stage) => {
      const { faults, remarks } = await review(storyboard, narration, film)
      // After the last cut, nothing could come of the model's remarks.
      const looked =
        faults.length === 0 && round <= MOST_RECUTS ? await director?.look(stage, script, film) : undefined
      return { faults, remarks: [...remarks, ...(looked?.output ?? [])], warnings: looked?.warnings ?? [] }
    },
    {
      round,
      describe: ({ faults, remarks }) =>
        `${counted(faults.length, 'fault')}, ${counted(remarks.length, 'remark')}`,
    },
  )
  const warnings = [...narration.warnings, ...film.warnings, ...reviewed.warnings]
  return { ...reviewed, film, voices: narration.voices, warnings }
}

async function cut(production: Production, picks: readonly Story[]): Promise<Take> {
  const { run, material, findings, secrets, director } = production
  const remarks = new Map<string, string>()
  let stories = runningOrder(picks, findings)
  for (let round = 1; ; round++) {
    const draft = await run.stage(
      'script',
      async (stage) => {
        const written = await writeScript(stories, material, findings)
        return director ? director.write(stage, written, remarks) : written
      },
      { round, describe: ({ scenes }) => counted(scenes.length, 'scene') },
    )
    const script = await run.stage('ground', () => ground(draft), {
      round,
      describe: (kept) => `${counted(linesIn(kept), 'line')} kept, ${kept.cuts.length} cut`,
    })
    // A voice may be a service elsewhere, and stills go to the model.
    if (faultsInScript(script, secrets).length > 0) return { script }
    const shot = await shoot(production, script, round)
    const before = stories
    let needsRewriting = false
    for (const { scene, problem, remedy } of shot?.remarks ?? []) {
      const key = script.scenes[scene]?.story ?? ''
      if (remedy === 'rewrite') remarks.set(key, problem)
      else if (stories.length > 1)
        stories = stories.filter((story) => story.key !== key || story.kind === 'claim')
      needsRewriting ||= remedy === 'rewrite'
    }
    if (round > MOST_RECUTS || (stories.length === before.length && !needsRewriting)) return { script, shot }
  }
}

/** `source` is as it was typed, with its password. */
export async function makeReel(run: Run<ReelOptions>, source?: string): Promise<MadeReel> {
  const { options } = run.journal
  const place = placeOf(options.folder)
  const secrets = envValuesIn(place.root)
  const director = options.model && new Director(options.model, secrets, () => run.dollars)
  const giveUp = (error: UserError): never => {
    run.end({ discard: true })
    throw error
  }

  const material = await run.stage(
    'ingest',
    ({ progress }) => ingest({ ...options, source: source ?? options.source }, progress),
    {
      describe: ({ stories, skipped }) =>
        counted(stories.length, 'story') + (skipped > 0 ? `, and ${skipped} told before` : ''),
    },
  )
  const edited = await run.stage(
    'edit',
    async (stage) => {
      const candidates = ranked(material.stories)
      const picked = candidates.length > 1 ? await director?.pick(stage, candidates) : undefined
      const wanted = picked?.output?.flatMap((key) => candidates.find((story) => story.key === key) ?? [])
      return { picks: fitting(wanted ?? candidates), warnings: picked?.warnings ?? [] }
    },
    { describe: ({ picks }) => `${picks.length} picked` },
  )
  const findings = await run.stage('verify', ({ progress }) => verify(options, material, progress), {
    describe: ({ keys, verdicts }) =>
      `${counted(keys.length, 'claim')}, ${verdicts.contradicted} contradicted`,
  })
  const stories = [...edited.picks, ...findings.contradicted]
  if (stories.length === 0) giveUp(await nothingToTell(options, material))

  const { script, shot } = await cut({ run, material, findings, secrets, director }, edited.picks)
  const refusals = await run.stage(
    'gate',
    () => [
      ...faultsInScript(script, secrets),
      ...(shot?.faults ?? []),
      ...faultsInSpending(run.dollars, options.model?.budget),
    ],
    { describe: (faults) => (faults.length > 0 ? 'refused' : 'passed') },
  )
  if (refusals.length > 0 || !shot)
    return giveUp(
      new UserError(
        'reel-refused',
        `The reel was refused, and is neither posted nor kept. ${refusals.join(' ')}`,
      ),
    )

  const { film, voices } = shot
  const shown = stories.filter(({ key }) => script.scenes.some(({ story }) => story === key))
  const telling = { script, film, stories: shown, told: [...keysOf(shown), ...findings.keys] }
  const post = await run.stage('post', ({ folder }) => postOnce(run.journal, place, folder, telling), {
    describe: (id) => id,
  })
  const standing = shot.remarks.map(
    ({ scene, problem }) => `Scene ${scene + 1} stays, though the review says: ${oneLine(problem, 200)}`,
  )
  const warnings = [
    ...material.warnings,
    ...edited.warnings,
    ...script.warnings,
    ...shot.warnings,
    ...standing,
  ]
  return { post, script, film, findings, voices, warnings }
}
