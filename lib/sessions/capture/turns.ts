// Hooks that record run in the background, so several may be starting at once. They take turns in the order of
// their events. hooks/run.sh makes the ticket, since Node's start-up varies by more than the time between two edits.
import { statSync } from 'node:fs'
import { statePath } from '../../config/paths.ts'
import {
  listFolder,
  readJson,
  removeFile,
  replaceFile,
  touch,
  uniqueName,
} from '../../config/private-files.ts'
import { livenessOf, markProcess, poll, sleep, type ProcessMark } from '../../config/processes.ts'

/** How long a ticket may wait for its Node to start. */
const STARTING_MS = 10_000
const GIVE_UP_MS = 5 * 60_000
/** From an edit tool's write to its hook's ticket. */
const HOOK_DELAY_MS = 150

interface Ticket {
  at: number
  process?: ProcessMark
  root?: string
  /** The files that its edit tool wrote. */
  paths?: string[]
}

const ticketPath = (...names: string[]): string => statePath('turns', ...names)

/** A client that exits kills hooks that are still starting. A ticket is named for its process, unless that was to detach. */
function wasKilled(name: string): boolean {
  return /^\d+$/.test(name) && livenessOf(markProcess(Number(name))) === 'dead'
}

/** Undefined once it is done with, or abandoned. */
function readTicket(name: string): Ticket | undefined {
  const madeAt = statSync(ticketPath(name), { throwIfNoEntry: false })?.mtimeMs
  if (madeAt === undefined) return undefined
  const ticket = readJson<Ticket>(ticketPath(name)) ?? { at: madeAt }
  const isLive = ticket.process
    ? livenessOf(ticket.process) === 'alive'
    : Math.abs(Date.now() - madeAt) < STARTING_MS && !wasKilled(name)
  if (!isLive) removeFile(ticketPath(name))
  return isLive ? ticket : undefined
}

export class Turn {
  /** When the event happened, by the clock that also stamps files. */
  readonly at: number
  private readonly name = /^\d+(?:-detached)?$/.exec(process.env.DAILIES_TURN ?? '')?.[0] ?? uniqueName()
  private root?: string

  constructor() {
    const made = (): number | undefined => statSync(ticketPath(this.name), { throwIfNoEntry: false })?.mtimeMs
    this.at = made() ?? (touch(ticketPath(this.name)), made()) ?? Date.now()
  }

  /** Resolves when the earlier events in this worktree have been recorded. */
  async wait(root: string, paths: string[]): Promise<void> {
    this.root = root
    replaceFile(
      ticketPath(this.name),
      JSON.stringify({ at: this.at, process: markProcess(), root, paths } satisfies Ticket),
    )
    await poll(() => this.others('earlier').length === 0, GIVE_UP_MS)
  }

  /** Files that an edit tool has written since, whose own hooks will record them. */
  async pathsOfLaterEdits(): Promise<Set<string>> {
    await sleep(Math.max(0, Math.min(HOOK_DELAY_MS, this.at + HOOK_DELAY_MS - Date.now())))
    await poll(() => this.others('later').every(({ root }) => root), STARTING_MS)
    return new Set(this.others('later').flatMap(({ paths = [] }) => paths))
  }

  end(): void {
    removeFile(ticketPath(this.name))
  }

  private others(which: 'earlier' | 'later'): Ticket[] {
    return listFolder(ticketPath()).flatMap((name) => {
      const ticket = name === this.name ? undefined : readTicket(name)
      if (!ticket || (ticket.root ?? this.root) !== this.root) return []
      const isEarlier = (ticket.at - this.at || Number.parseInt(name) - Number.parseInt(this.name)) < 0
      return isEarlier === (which === 'earlier') ? [ticket] : []
    })
  }
}
