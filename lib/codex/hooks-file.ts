// Our entries in Codex's hooks.json, among the user's own.
import { isDeepStrictEqual } from 'node:util'
import * as v from 'valibot'
import { quote } from '../shell/quote.ts'

export const HOOK_SCRIPT = 'dailies/hook.sh'

const Group = v.looseObject({ hooks: v.array(v.looseObject({ command: v.optional(v.string()) })) })
type Group = v.InferOutput<typeof Group>
const HooksFile = v.looseObject({ hooks: v.optional(v.record(v.string(), v.array(Group))) })
type HooksFile = v.InferOutput<typeof HooksFile>

/** Codex ends its asynchronous hooks when it exits, so recording detaches itself instead. */
function ourGroups(script: string): Record<string, Group> {
  const hook = (name: string, more?: object): Group['hooks'][number] => ({
    type: 'command',
    command: `sh ${quote(script)} ${name}`,
    ...more,
  })
  const record = hook('record-detached')
  return {
    SessionStart: { hooks: [hook('session-start'), record] },
    UserPromptSubmit: { hooks: [hook('user-prompt-submit'), record] },
    PreToolUse: { matcher: '^Bash$', hooks: [hook('before-wait', { async: true })] },
    PostToolUse: { matcher: '^(Bash|apply_patch|mcp__.*)$', hooks: [hook('post-tool-use'), record] },
    Stop: { hooks: [hook('stop'), record] },
    SubagentStop: { hooks: [record] },
    SessionEnd: { hooks: [hook('session-end', { timeout: 3 }), record] },
  }
}

const isOurs = ({ command }: Group['hooks'][number]): boolean => command?.includes(`/${HOOK_SCRIPT}`) ?? false

function parse(text: string): HooksFile {
  const file: unknown = JSON.parse(text.trim() || '{}')
  const [issue] = v.safeParse(HooksFile, file).issues ?? []
  if (issue || Array.isArray(file) || Array.isArray((file as HooksFile).hooks))
    throw new SyntaxError(`${(issue && v.getDotPath(issue)) ?? 'it'} has the wrong shape`)
  // The parsed output would have its keys in another order.
  return file as HooksFile
}

/** Where ours stand, as Codex names them in its record of trust: `session_start:0:1`. */
export function placesOfHooks(text: string): string[] {
  return Object.entries(parse(text).hooks ?? {}).flatMap(([event, groups]) => {
    const name = event.replace(/\B[A-Z]/g, '_$&').toLowerCase()
    return groups.flatMap(({ hooks }, group) =>
      hooks.flatMap((hook, position) => (isOurs(hook) ? `${name}:${group}:${position}` : [])),
    )
  })
}

/** Codex trusts a hook by its position too, so ours keeps its place, and a new one goes last. */
function merged(groups: readonly Group[], ours: Group | undefined): Group[] {
  const place = groups.findIndex(({ hooks }) => hooks.length > 0 && hooks.every(isOurs))
  const kept = groups.flatMap((group, position) => {
    if (position === place) return ours ?? []
    const hooks = group.hooks.filter((hook) => !isOurs(hook))
    return hooks.length === 0 && group.hooks.length > 0 ? [] : { ...group, hooks }
  })
  return ours && place < 0 ? [...kept, ours] : kept
}

/** Without `script`, takes ours out. Empty when nothing is left. */
export function withHooks(text: string, script: string | undefined): string {
  const file = parse(text)
  const ours = script === undefined ? {} : ourGroups(script)
  const before = file.hooks ?? {}
  const hooks = Object.fromEntries(
    Object.keys({ ...before, ...ours }).flatMap((event) => {
      const groups = merged(before[event] ?? [], ours[event])
      return groups.length > 0 || before[event]?.length === 0 ? [[event, groups]] : []
    }),
  )
  if (isDeepStrictEqual(hooks, before)) return text
  if (isDeepStrictEqual({ ...file, hooks }, { hooks: {} })) return ''
  return `${JSON.stringify({ ...file, hooks }, null, /^[ \t]+/m.exec(text)?.[0] ?? 2)}\n`
}
