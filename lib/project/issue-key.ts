/** Words that are followed by a number without being a tracker's prefix. */
const NOT_TRACKERS = new Set(
  `release version hotfix fix bugfix bug feature feat bump update upgrade patch revert chore build pr wip draft
   test tmp temp try attempt step phase part stage round day week sprint level rc beta alpha backup backport
   utf sha md iso rfc cve es ecma http tls ssl ipv base win x86 arm
   node python py ruby java jdk go php rails django react vue angular next vite webpack ubuntu debian postgres
   android ios unity godot gpt`.split(/\s+/),
)
const KIND_OF_WORK = /^(?:feature|feat|fix|bugfix|hotfix|bug|chore|wip|worktree)[-_](?=[a-z])/i
const BOTS = /^(?:dependabot|renovate|releases?)\//

function keyOfSegment(segment: string): string | undefined {
  const words = segment.replace(KIND_OF_WORK, '')
  const number = /^(?:(?:issue|issues|gh)[-_]?(\d{1,9})(?:$|[-_])|(\d{1,9})[-_][a-z])/i.exec(words)
  if (number) return number[1] ?? number[2]
  // In lower case a key must lead, or "upgrade-node-22" would be one.
  const [, prefix, serial] =
    /^([a-z][a-z0-9]{1,9})-(\d{1,9})(?:$|[-_](?!\d\d-\d\d)|\.(?![\dx]))/i.exec(words) ??
    /[-_]([A-Z][A-Z0-9]{1,9})-(\d{1,9})(?:$|[-_]|\.(?![\dx]))/.exec(words) ??
    []
  return prefix && !NOT_TRACKERS.has(prefix.toLowerCase()) ? `${prefix.toUpperCase()}-${serial}` : undefined
}

/** The issue that a branch is named after: a tracker's key such as GAME-12, or a plain number. */
export function issueKeyOf(branch: string): string | undefined {
  return BOTS.test(branch) ? undefined : branch.split('/').map(keyOfSegment).find(Boolean)
}

/** `#123` is the issue that the branch `123-fix-login` names. Any other name stays as it was typed. */
export function withoutHash(typed: string): string {
  return typed.trim().replace(/^#(?=\d+$)/, '')
}

/** In the form in which keys compare. Undefined for a name that no tracker has, which no command may be given. */
export function trackerKey(typed: string): string | undefined {
  const key = withoutHash(typed)
  return /^(?:[a-z]\w{0,31}-)?\d{1,12}$/i.test(key) ? key.toUpperCase() : undefined
}
