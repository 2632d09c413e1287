// From the arguments of `reel` to a run's options. Whatever can be refused is refused here, before any work.
import { accessSync, constants, existsSync } from 'node:fs'
import { dirname, extname, join, resolve } from 'node:path'
import { VOICES } from '../../schemas/config.ts'
import { parseDollars } from '../agents/budget.ts'
import { chooseAgent } from '../agents/choice.ts'
import { UserError } from '../config/errors.ts'
import { withoutCredentials } from '../config/git-urls.ts'
import { onPath } from '../config/on-path.ts'
import { oneLine } from '../config/plain-text.ts'
import { isFolder } from '../config/private-files.ts'
import { settingsFor } from '../config/user-config.ts'
import { either } from '../config/word-lists.ts'
import { placeOf } from '../project/place.ts'
import type { ReelOptions } from '../reel/material.ts'
import { gitUrlIn } from '../sessions/sources/fetched-repository.ts'
import { sessionsAt } from '../sessions/sources/remote.ts'
import { type Arguments } from './arguments.ts'
import { periodOf } from './period.ts'
import { REEL_DOLLARS } from './specs/reel.ts'

const USUAL_DAYS = 7
const SHORTEST_ID = 4

function scaleOf(args: Arguments): number {
  const typed = args.get('scale') ?? '1'
  if (Number(typed) >= 0.25 && Number(typed) <= 3) return Number(typed)
  throw args.wrongValue('scale', 'a number from 0.25 to 3, where 1 is 1280×720')
}

function outOf(args: Arguments): string | undefined {
  const typed = args.get('to')
  if (typed === undefined) return undefined
  const namesFolder = typed.endsWith('/') || (existsSync(typed) ? isFolder(typed) : !extname(typed))
  const path = resolve(namesFolder ? join(typed, 'reel.mp4') : typed)
  if (!typed || !/\.mp4$/i.test(path)) throw args.wrongValue('to', 'a name that ends in .mp4, or a folder')
  let folder = dirname(path)
  while (!existsSync(folder)) folder = dirname(folder)
  try {
    accessSync(`${folder}/.`, constants.W_OK)
  } catch {
    throw new UserError('bad-out', `Cannot write in ${oneLine(folder, 300)}. Give another --to.`)
  }
  return path
}

/** A command is run by sh, in the folder where it was typed. */
function voiceOf(args: Arguments): ReelOptions['voice'] {
  const typed = args.get('voice')?.trim()
  if (typed === '') throw args.wrongValue('voice', either([...VOICES, 'a command']))
  if (typed === undefined || VOICES.some((name) => name === typed)) return typed
  if (/^[\w.-]+$/.test(typed)) {
    if (onPath(typed)) return [typed]
    throw args.misuse(
      `--voice is "${typed}", which is not on PATH. It takes ${VOICES.join(', ')} or a command`,
    )
  }
  const file = typed.includes('{out}') ? ['{out}'] : []
  return [
    'sh',
    '-c',
    `cd "$1" || exit; ${typed.replace(/(["']?)\{out\}\1/g, '"$$2"')}`,
    'sh',
    process.cwd(),
    ...file,
  ]
}

function modelOf(args: Arguments): ReelOptions['model'] {
  const [agent, budget] = [args.get('model'), args.get('budget')]
  if (agent === undefined) args.refuseStray(['budget'], '--model')
  if (agent === undefined) return undefined
  return { budget: budget === undefined ? REEL_DOLLARS : parseDollars(budget), agent: chooseAgent(agent) }
}

/** A project's own folder gets its own reel. A reel of anything else is posted to the project here. */
async function subjectOf(typed: string | undefined): Promise<Pick<ReelOptions, 'folder' | 'source'>> {
  const here = process.cwd()
  if (typed === undefined) return { folder: here }
  const url = existsSync(typed) ? undefined : gitUrlIn(typed)
  if (url) return { folder: here, source: withoutCredentials(url) }
  const { projectId, gitFolder } = await sessionsAt(typed, { since: Infinity, until: Infinity })
  const isProject =
    projectId !== undefined || (gitFolder !== undefined && existsSync(join(gitFolder, '.git')))
  return isProject ? { folder: resolve(typed) } : { folder: here, source: resolve(typed) }
}

export async function reelOptionsOf(args: Arguments): Promise<ReelOptions> {
  const { since, until } = periodOf(args, USUAL_DAYS)
  const without = args.all('without').map((id) => id.trim())
  if (without.some((id) => id.length < SHORTEST_ID))
    throw args.misuse(`--without takes at least ${SHORTEST_ID} characters of an id`)
  const chosen = { out: outOf(args), scale: scaleOf(args), model: modelOf(args), retell: args.has('retell') }
  const subject = await subjectOf(args.positionals[0])
  const voice = voiceOf(args) ?? settingsFor(placeOf(subject.folder)).voice
  return { ...subject, since, until: until === Infinity ? undefined : until, without, voice, ...chosen }
}
