// What an agent may have written that means nothing, or too much, away from this machine.
import type { Thread } from '../../feed/thread.ts'

const LOOPBACK = String.raw`(?:[\w-]+\.)*localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[::1\]`
const LOCAL_ADDRESS = String.raw`(?:(?:https?|wss?):\/\/(?:${LOOPBACK})(?![\w-]|\.\w)|(?:${LOOPBACK}):\d+|file:\/\/)(?:[^\s<>()"'\x60、。]*[^\s<>()"'\x60、。.,;])?`
const LABELLED_LINK = new RegExp(String.raw`!?\[([^[\]\n]*)\]\(${LOCAL_ADDRESS}\)`, 'gi')
const BARE_LINK = new RegExp(String.raw`(?<![\w.-])${LOCAL_ADDRESS}`, 'gi')
const UUID = /\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b/g

export function withoutLocalLinks(text: string): string {
  return text.replace(LABELLED_LINK, '$1').replace(BARE_LINK, '(local link)')
}

/** A shorter id could be an ordinary word. */
const SHORTEST_SESSION = 8

export function sessionsOf({ post, responses }: Thread): string[] {
  const ids = [
    post.session,
    ...responses.map((record) => ('fromSession' in record ? record.fromSession : undefined)),
  ]
  return ids.filter((id): id is string => id !== undefined && id.length >= SHORTEST_SESSION)
}

/** Any other UUID stays, since it may be what the entry is about. */
export function withoutSessions(
  text: string,
  own: readonly string[],
  isSession: (id: string) => boolean,
): string {
  return own
    .reduce((rest, id) => rest.replaceAll(id, '(session)'), text)
    .replace(UUID, (id) => (isSession(id) ? '(session)' : id))
}
