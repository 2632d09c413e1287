// A client's process, and a guard that ends it and all that it started, even when this process is killed.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { messageOf } from '../config/errors.ts'
import { environmentIn } from '../config/user-environment.ts'
import { readLines } from './lines.ts'

const COMPLAINT_LENGTH = 4000
const LONGEST_LINE = 2 ** 26
/** Something that the client started may hold its pipes. */
const LAST_OUTPUT_MS = 500

/** They would make the client, or a command of ours inside it, pass for the session that started us. */
const OF_THE_PARENT_SESSION =
  /^(?:CLAUDECODE|CLAUDE_(?:PID|PROJECT_DIR|ENV_FILE|EFFORT|PLUGIN_(?:ROOT|DATA))|CLAUDE_CODE_(?:SESSION_(?:ID|ATTENDED)|CHILD_SESSION|MESSAGING_\w+|ENTRYPOINT|SSE_PORT)|CODEX_(?:THREAD|SESSION)_ID|DAILIES_(?:SESSION|TURN))$/

/**
 * It acts when its input closes, which our death does too. Clients put commands in process groups of their own, so
 * the family is listed before the first signal orphans any. A client gets a second to finish saving its login.
 */
const GUARD = `
client=$1 scratch=$2
read -r ended || family=$(ps -A -o pid= -o ppid= | awk -v root="$client" '
  { parent[$1] = $2 }
  END { for (pid in parent) { for (up = pid; up > 1 && up != root; up = parent[up]); if (up == root) print pid, -pid } }')
if kill -s TERM -- "-$client"; then
  for tenth in 1 2 3 4 5 6 7 8 9 10; do kill -s 0 -- "-$client" && sleep 0.1; done
fi
for target in "-$client" $family; do kill -s KILL -- "$target"; done
rm -rf "$scratch"
`

export interface Launch {
  program: string
  args: readonly string[]
  input: string
  folder: string
  /** The guard removes it. */
  scratch: string
  signal: AbortSignal
  /** The rest of a longer line is dropped. */
  longestLine?: number
  onLine(line: string): void
}

export interface Ended {
  /** Words that follow the client's name. */
  failure?: string
  /** The end of its standard error. */
  complaint: string
}

/** Settles only when nothing of it is left running. */
export async function runGuarded(launch: Launch): Promise<Ended> {
  const { program, args, input, folder, scratch, signal } = launch
  const variables = Object.entries(environmentIn(folder)).filter(
    ([name]) => !OF_THE_PARENT_SESSION.test(name),
  )
  const child = spawn(program, args, { cwd: folder, env: Object.fromEntries(variables), detached: true })
  if (child.pid === undefined)
    return { failure: 'could not start', complaint: messageOf((await once(child, 'error'))[0]) }

  const guard = spawn('/bin/sh', ['-c', GUARD, 'dailies-guard', String(child.pid), scratch], {
    cwd: '/',
    env: { PATH: `/usr/bin:/bin:${process.env.PATH}` },
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
  })
  const [guarded, closed] = [once(guard, 'exit'), once(child, 'close')]
  const stop = (): void => void guard.stdin.end()
  guard.stdin.on('error', () => {})
  signal.addEventListener('abort', stop)

  let complaint = ''
  let thrown: { error: unknown } | undefined
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    complaint = (complaint + text).slice(-COMPLAINT_LENGTH)
  })
  readLines(child.stdout, launch.longestLine ?? LONGEST_LINE, (line) => {
    try {
      if (!thrown) launch.onLine(line)
    } catch (error) {
      thrown = { error }
      stop()
    }
  })
  child.stdin.on('error', () => {}).end(input)

  const [status, killer] = (await once(child, 'exit')) as [number | null, string | null]
  signal.removeEventListener('abort', stop)
  if (!guard.stdin.writableEnded) guard.stdin.end('ended\n')
  await guarded
  const giveUp = setTimeout(() => [child.stdout, child.stderr].map((pipe) => pipe.destroy()), LAST_OUTPUT_MS)
  await closed
  clearTimeout(giveUp)
  if (thrown) throw thrown.error
  const failure = killer ? `was ended by ${killer}` : `failed with status ${status}`
  return { failure: status === 0 ? undefined : failure, complaint }
}
