/** The flags of a program that are known to be harmless to drop. Any other flag stops a rewrite. */
export interface Flags {
  /** Take no value, or one after `=`. */
  switches: ReadonlySet<string>
  /** Take a value: attached, or as the next word. */
  valued: ReadonlySet<string>
}

export function flags(switches = '', valued = ''): Flags {
  return { switches: new Set(switches.match(/\S+/g)), valued: new Set(valued.match(/\S+/g)) }
}

/** How many words a flag takes up, itself included. Undefined for a flag that is not known. */
export function flagLength(flag: string, { switches, valued }: Flags): 1 | 2 | undefined {
  const [name = ''] = flag.split('=', 1)
  if (valued.has(name)) return name === flag ? 2 : 1
  if (switches.has(name)) return 1
  // What remains may be a cluster, such as `-FZ` or `-n5`.
  for (let at = 1; at < flag.length; at++) {
    const short = `-${flag.charAt(at)}`
    if (valued.has(short)) return at === flag.length - 1 ? 2 : 1
    if (!switches.has(short)) return undefined
  }
  return flag.length > 1 ? 1 : undefined
}

/** The name of an installed program. A path such as `./open` is the project's own script. */
export function programName(word: string): string | undefined {
  const slash = word.lastIndexOf('/')
  const folder = word.slice(0, slash + 1)
  const isInstalled = /^$|^\/(?:usr|opt|snap|Applications)\/|^\/(?:.*\/)?bin\/$/.test(folder)
  return isInstalled ? word.slice(slash + 1) : undefined
}
