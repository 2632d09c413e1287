// Runs in the background after each step of the agent, which never waits for it and is told nothing by it.
import { existsSync } from 'node:fs'
import { dirname } from 'node:path'
import { dropBookmark } from '../lib/claims/stop/bookmark.ts'
import { strictnessIn } from '../lib/claims/stop/strictness.ts'
import { startInBackground } from '../lib/config/background.ts'
import { nameFor } from '../lib/config/digest.ts'
import { log } from '../lib/config/log.ts'
import { statePath } from '../lib/config/paths.ts'
import { WHILE_ALIVE, withProcessLock } from '../lib/config/process-lock.ts'
import { sleep } from '../lib/config/processes.ts'
import { settingsFor } from '../lib/config/user-config.ts'
import { needsLook, visit } from '../lib/devlog/landing/watch.ts'
import { isAlive, readSession } from '../lib/handoff/sessions.ts'
import { findCheckout } from '../lib/project/checkout.ts'
import { hooksAreOff, placeOf, type Place } from '../lib/project/place.ts'
import { Capture, realPathOf } from '../lib/sessions/capture/capture.ts'
import { takeBaseline } from '../lib/sessions/capture/snapshot.ts'
import { toolEditsIn, type ToolEdit } from '../lib/sessions/capture/tool-edit.ts'
import { Turn } from '../lib/sessions/capture/turns.ts'
import { Worktree } from '../lib/sessions/capture/worktree.ts'
import { keepsTranscripts } from '../lib/sessions/kept/keeping.ts'
import type { Hook } from './protocol.ts'

const KEEPING_EVENTS = ['UserPromptSubmit', 'Stop', 'SubagentStop', 'SessionEnd']
/** The client may write the last lines of a step or a turn just after it says that this is over. */
const LAST_LINES_MS = 300

/** A file in another repository is that project's, so that one's changes never show up in another's. */
function placeOfFile(path: string, here: Place): Place {
  const folder = dirname(path)
  return existsSync(folder) && findCheckout(folder).commonDir ? placeOf(folder) : here
}

/** Notes this session's state, and gives the others that live. */
function otherSessions({ sessions }: Worktree, { session, event }: Hook): string[] {
  const rests = event.hook_event_name === 'Stop' && !event.background_tasks?.length
  if (event.hook_event_name === 'SessionEnd') sessions.delete(session)
  else sessions.set(session, rests ? 'idle' : 'busy')
  for (const id of sessions.keys()) {
    const known = readSession(id)
    if (id !== session && known && !isAlive(known)) sessions.delete(id)
  }
  return [...sessions.keys()].filter((id) => id !== session)
}

async function recordIn(place: Place, edits: readonly ToolEdit[], hook: Hook, turn: Turn): Promise<void> {
  const { session, event } = hook
  const worktree = new Worktree(place.root)
  const capture = new Capture(worktree, place, turn)
  const others = otherSessions(worktree, hook)
  const by = {
    session,
    tool: event.tool_name,
    subagent: event.agent_id ? event.agent_type || 'subagent' : undefined,
  }
  try {
    if (edits.length > 0) for (const edit of edits) await capture.toolEdit(edit, { ...by, via: 'tool' })
    else if (event.hook_event_name === 'SessionStart' && event.source !== 'compact' && others.length === 0) {
      // What the person did while no agent was here is not for review.
      if (worktree.index) takeBaseline(worktree, turn.at)
    } else {
      const isShared = !by.tool || others.some((id) => worktree.sessions.get(id) === 'busy')
      await capture.snapshot({ ...by, via: 'outside', unattributed: isShared || undefined })
    }
  } finally {
    worktree.save()
  }
}

async function recordChanges(hook: Hook, turn: Turn): Promise<void> {
  const edits = toolEditsIn(hook.event, hook.cwd)
  const paths = edits.map(({ path }) => realPathOf(path))
  const places = paths.length > 0 ? paths.map((path) => placeOfFile(path, hook.place)) : [hook.place]
  for (const [root, place] of new Map(places.map((one) => [one.root, one]))) {
    if (hooksAreOff(place)) continue
    visit(hook.session, root)
    if (settingsFor(place).recordChanges === false) continue
    await turn.wait(root, paths)
    const own = edits.filter((_, position) => places[position]?.root === root)
    await withProcessLock(statePath('recording', nameFor(root)), WHILE_ALIVE, () =>
      recordIn(place, own, hook, turn),
    )
  }
}

async function keep({ event, session, place }: Hook): Promise<void> {
  const { hook_event_name: name = '', transcript_path: transcriptPath } = event
  if (!transcriptPath || !KEEPING_EVENTS.includes(name)) return
  if (name !== 'UserPromptSubmit') await sleep(LAST_LINES_MS)
  await (await import('../lib/sessions/kept/keep.ts')).keepTranscript({ session, place, transcriptPath })
  // No watcher may be running to do this.
  if ((await import('../lib/sync/upkeep.ts')).packingIsDue()) startInBackground('upkeep')
}

async function followCommits({ event, session }: Hook): Promise<void> {
  const command = typeof event.tool_input?.command === 'string' ? event.tool_input.command : ''
  const isBetweenTurns = ['SessionStart', 'UserPromptSubmit', 'SessionEnd'].includes(
    event.hook_event_name ?? '',
  )
  if (!isBetweenTurns && !/\bg(?:it|h)\b/.test(command) && !(command && needsLook(session))) return
  const { noticeLandings } = await import('../lib/devlog/landing/notice.ts')
  const output = JSON.stringify(event.tool_response ?? event.error ?? '')
  const step = command ? { command, output } : undefined
  await noticeLandings(session, step).catch((error: unknown) => log('following commits', error))
}

/** Whoever keeps no transcripts wants no extract of one either. */
async function judgeAhead({ event, session, place }: Hook): Promise<void> {
  const { transcript_path: transcript, tool_input: input, agent_id: subagent } = event
  if (!input?.command || subagent || !transcript || !existsSync(transcript)) return
  if (!strictnessIn(place) || !keepsTranscripts(place)) return
  await sleep(LAST_LINES_MS)
  const { readAhead } = await import('../lib/claims/stop/read-ahead.ts')
  await withProcessLock(statePath('recording', nameFor(session)), WHILE_ALIVE, async () =>
    readAhead(session, transcript, place),
  )
  // The session may have ended meanwhile.
  if (readSession(session)?.endedAt) dropBookmark(session)
}

export async function handle(hook: Hook): Promise<void> {
  const turn = new Turn()
  const isOn = !hooksAreOff(hook.place)
  try {
    if (isOn && hook.event.hook_event_name !== 'SubagentStop') await recordChanges(hook, turn)
  } finally {
    turn.end()
    if (hook.event.hook_event_name === 'SessionEnd') dropBookmark(hook.session)
    if (isOn) await followCommits(hook)
    if (isOn) await judgeAhead(hook)
    if (isOn) await keep(hook)
  }
}
