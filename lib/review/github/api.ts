// GitHub's REST API, through the user's own `gh`, which keeps the login.
import { mkdtempSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { setTimeout as wait } from 'node:timers/promises'
import * as v from 'valibot'
import { runGuarded } from '../../agents/guarded-process.ts'
import { UserError } from '../../config/errors.ts'
import { onPath } from '../../config/on-path.ts'
import { oneLine } from '../../config/plain-text.ts'
import { parseWritten } from '../../config/private-files.ts'
import { localMinute } from '../../config/times.ts'
import { redactText } from '../../sessions/redact/text.ts'

const REQUEST_TIMEOUT_MS = 60_000
/** What GitHub asks for when it names no time. */
const USUAL_WAIT_SECONDS = 60
const LONGEST_WAIT_SECONDS = 60
const MOST_WAITS = 2
const MOST_PAGES = 200

export interface Connection {
  host: string
  signal?: AbortSignal
  /** Says that a rate limit is being waited out. Without it, a limit is an error at once. */
  onWait?: (detail: string) => void
}

interface Response {
  status: number
  headers: Map<string, string>
  body: unknown
}

export class Refusal extends UserError {
  readonly status: number

  constructor(status: number, message: string) {
    super('github-refused', message)
    this.status = status
  }
}

/** Undefined when GitHub answers with that status. */
export async function unlessRefused<T>(status: number, request: Promise<T>): Promise<T | undefined> {
  try {
    return await request
  } catch (error) {
    if (error instanceof Refusal && error.status === status) return undefined
    throw error
  }
}

function loggedOut(host: string): UserError {
  return new UserError(
    'gh-logged-out',
    `gh is not signed in to ${host}. Run "gh auth login --hostname ${host}".`,
  )
}

function stopped(): UserError {
  return new UserError('gh-aborted', 'The request to GitHub was interrupted.')
}

function responseIn([first = '', ...lines]: readonly string[]): Response | undefined {
  const status = /^HTTP\/\S+ (\d{3})/.exec(first)?.[1]
  const gap = lines.indexOf('')
  if (!status || gap < 0) return undefined
  const headers = lines.slice(0, gap).map((line): [string, string] => {
    const [name = '', ...value] = line.split(':')
    return [name.toLowerCase(), value.join(':').trim()]
  })
  return { status: Number(status), headers: new Map(headers), body: parseWritten(lines.slice(gap).join('')) }
}

async function send({ host, signal }: Connection, path: string, body?: object): Promise<Response> {
  const program = onPath('gh')
  if (!program)
    throw new UserError('gh-missing', '"gh" is not on PATH. Install the GitHub CLI, and run "gh auth login".')
  if (signal?.aborted) throw stopped()
  const limit = AbortSignal.timeout(REQUEST_TIMEOUT_MS)
  const scratch = mkdtempSync(join(tmpdir(), 'dailies-gh-'))
  const lines: string[] = []
  const { failure, complaint } = await runGuarded({
    program: resolve(program),
    args: [
      'api',
      '--include',
      '--hostname',
      host,
      ...(body ? ['--method', 'POST', '--input', '-'] : []),
      path,
    ],
    input: body ? JSON.stringify(body) : '',
    folder: scratch,
    scratch,
    signal: AbortSignal.any([limit, signal ?? limit]),
    onLine: (line) => lines.push(line),
  })
  if (signal?.aborted) throw stopped()
  if (limit.aborted)
    throw new UserError(
      'gh-timeout',
      `${host} gave no answer in ${REQUEST_TIMEOUT_MS / 1000} s. Try again later.`,
    )
  const response = responseIn(lines)
  if (response) return response
  if (/gh auth login|GH_(?:ENTERPRISE_)?TOKEN/.test(complaint)) throw loggedOut(host)
  const cause = oneLine(redactText(complaint), 300)
  throw new UserError(
    'gh-failed',
    `gh ${failure ?? 'gave no answer'} (${cause}). See that "gh api user" works.`,
  )
}

const Complaint = v.object({
  message: v.string(),
  errors: v.fallback(v.array(v.union([v.string(), v.object({ message: v.optional(v.string()) })])), []),
})

function complaintIn({ body }: Response): string {
  if (!v.is(v.object({ message: v.string() }), body)) return 'no reason given'
  const { message, errors } = v.parse(Complaint, body)
  const details = errors.map((error) => (typeof error === 'string' ? error : error.message))
  return oneLine([message, ...details].filter(Boolean).join(': '), 300)
}

/** Undefined unless the response is a rate limit, primary or secondary. */
function secondsToWait(response: Response): number | undefined {
  const { status, headers } = response
  if (status !== 403 && status !== 429) return undefined
  const [after, reset] = [Number(headers.get('retry-after')), Number(headers.get('x-ratelimit-reset'))]
  if (after >= 0) return after
  if (headers.get('x-ratelimit-remaining') === '0' && reset > 0)
    return Math.max(1, Math.ceil(reset - Date.now() / 1000))
  return status === 429 || /rate limit/i.test(complaintIn(response)) ? USUAL_WAIT_SECONDS : undefined
}

/** Only a rate limit is tried again: after any other failure, what was posted may be there already. */
async function exchange(connection: Connection, path: string, body?: object): Promise<Response> {
  const { host, signal, onWait } = connection
  for (let waits = 0; ; waits++) {
    const response = await send(connection, path, body)
    const { status } = response
    if (status < 300) return response
    if (status === 401) throw loggedOut(host)
    const seconds = secondsToWait(response)
    if (seconds === undefined) {
      const next = status >= 500 ? 'Try again later.' : 'See what "gh auth status" says of your access.'
      const asked = `${body ? 'POST' : 'GET'} ${path.split('?')[0]}`
      throw new Refusal(
        status,
        `${host} answered ${asked} with ${status} (${complaintIn(response)}). ${next}`,
      )
    }
    if (!onWait || seconds > LONGEST_WAIT_SECONDS || waits === MOST_WAITS) {
      const time = localMinute(Date.now() + (seconds + 59) * 1000)
      throw new UserError('github-rate-limit', `The rate limit of ${host} is reached. Try again at ${time}.`)
    }
    onWait(`waiting ${seconds} s for GitHub's rate limit`)
    await wait(seconds * 1000, undefined, { signal }).catch(() => Promise.reject(stopped()))
  }
}

function shaped<T>({ host }: Connection, schema: v.GenericSchema<unknown, T>, { body }: Response): T {
  const parsed = v.safeParse(schema, body)
  if (parsed.success) return parsed.output
  const mistake = oneLine(parsed.issues[0].message)
  throw new UserError(
    'github-unreadable',
    `The answer of ${host} cannot be read (${mistake}). Try again later.`,
  )
}

/** With a `body`, it is a POST. */
export async function request<T>(
  connection: Connection,
  path: string,
  schema: v.GenericSchema<unknown, T>,
  body?: object,
): Promise<T> {
  return shaped(connection, schema, await exchange(connection, path, body))
}

export async function allPages<T>(
  connection: Connection,
  path: string,
  item: v.GenericSchema<unknown, T>,
): Promise<T[]> {
  const items: T[] = []
  let query: string | undefined = 'per_page=100'
  for (let page = 0; query !== undefined; page++) {
    if (page === MOST_PAGES)
      throw new UserError(
        'github-too-long',
        `${path} has over ${MOST_PAGES} pages, which is too many to read.`,
      )
    const response = await exchange(connection, `${path}?${query}`)
    items.push(...shaped(connection, v.array(item), response))
    // Only its query is taken, so that the login goes nowhere else.
    query = /<[^>?]*\?([^>]*)>;\s*rel="next"/.exec(response.headers.get('link') ?? '')?.[1]
  }
  return items
}
