// Fetching an issue with the user's command, and noting how that went.
import { existsSync } from 'node:fs'
import type { IssueFacts } from '../../schemas/issue.ts'
import { messageOf, UserError } from '../config/errors.ts'
import { explain } from '../config/explain.ts'
import { configPath } from '../config/paths.ts'
import { oneLine } from '../config/plain-text.ts'
import { replaceFile } from '../config/private-files.ts'
import { isHeld, WHILE_ALIVE, withProcessLock } from '../config/process-lock.ts'
import { settingsFor } from '../config/user-config.ts'
import { trackerKey } from '../project/issue-key.ts'
import { placeOf, type Place } from '../project/place.ts'
import { REDACTED } from '../sessions/redact/marker.ts'
import { redactText } from '../sessions/redact/text.ts'
import { suspicionOf } from '../sessions/redact/values.ts'
import { commandLine, type IssueCommand } from './command-line.ts'
import { recordIssue } from './record-issue.ts'
import { runCommand } from './run-command.ts'
import { commandFromEnvironment, isDue, settingsDigest } from './schedule.ts'
import { lastAttempt, statePathOf, workplaceOf, type Attempt, type Issue } from './state.ts'
import { complaintIn, readIssue } from './trackers/read-issue.ts'

const SHORTEST_SECRET = 8
const ERROR_LENGTH = 600

/** The project's name and id come from the folder itself, never from a record. */
function placeFor(issue: Issue): Place | undefined {
  return workplaceOf(issue)
    ?.folders.filter((folder) => existsSync(folder))
    .map(placeOf)
    .find(({ projectId }) => projectId === issue.projectId)
}

/** A tool may repeat its token in an error, with nothing around it to give it away. */
function withoutSecrets(text: string): string {
  const secrets = Object.entries(process.env).flatMap(([name, value = '']) =>
    suspicionOf(name) && value.length >= SHORTEST_SECRET && !value.startsWith('/') ? [value] : [],
  )
  return redactText(secrets.reduce((rest, secret) => rest.replaceAll(secret, REDACTED), text))
}

async function fetchIssue(command: IssueCommand, key: string, folder: string): Promise<IssueFacts> {
  const { output, complaint, failure } = await runCommand(commandLine(command, key), folder)
  const facts = failure ? undefined : readIssue(output)
  if (facts) return facts
  const said = complaintIn(output) ?? (complaint.trim() || output.trim())
  const cause = failure ?? (output.trim() ? 'printed no issue as JSON' : 'printed nothing')
  throw new UserError(
    'issue-command',
    `The issue command ${cause}${said ? `: ${said.slice(0, 20_000)}` : '.'}`,
  )
}

/** False when the user has named no command. */
async function attempt(issue: Issue, place: Place): Promise<boolean> {
  const last = lastAttempt(issue)
  const begun: Attempt = { startedAt: Date.now(), fetchedAt: last?.fetchedAt }
  const note = (more: Partial<Attempt>): void =>
    replaceFile(statePathOf('attempts', issue), JSON.stringify({ ...begun, ...more }))
  let idleUnder: string | undefined = settingsDigest() ?? 'none'
  try {
    const command = commandFromEnvironment() ?? settingsFor(place).issueCommand
    if (!command) {
      note({ idleUnder })
      return false
    }
    idleUnder = undefined
    // First, so that the wait holds after a kill too.
    note({ error: last?.error })
    const facts = await fetchIssue(command, issue.key, place.root)
    await recordIssue(issue, 'agent', () => facts)
    note({ fetchedAt: Date.now() })
  } catch (error) {
    note({ idleUnder, error: oneLine(withoutSecrets(explain(error) ?? messageOf(error)), ERROR_LENGTH) })
  }
  return true
}

/** Waits for a fetch that another process has begun. */
export function refreshIfDue(issue: Issue): Promise<void> {
  return withProcessLock(statePathOf('fetching', issue), WHILE_ALIVE, async () => {
    const place = isDue(issue) && placeFor(issue)
    if (place) await attempt(issue, place)
  })
}

export async function refreshInBackground(projectId: string, name: string): Promise<void> {
  const key = trackerKey(name)
  if (key && !isHeld(statePathOf('fetching', { projectId, key }), WHILE_ALIVE))
    await refreshIfDue({ projectId, key })
}

/** Whenever it last ran. A failure of the command is left in the issue's state. */
export async function refreshNow(issue: Issue): Promise<void> {
  const place = placeFor(issue)
  if (!place)
    throw new UserError(
      'no-folder',
      `The issue command runs in the project's own folder. Change to it, and fetch ${issue.key} there.`,
    )
  if (!(await withProcessLock(statePathOf('fetching', issue), WHILE_ALIVE, () => attempt(issue, place))))
    throw new UserError(
      'no-issue-command',
      `No issueCommand is set for ${oneLine(place.project)}. Name one in ${configPath()}, like this: {"issueCommand": "gh issue view {key} --json title,body,state,url"}`,
    )
}
