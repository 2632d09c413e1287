// What was sent and what arrived. A title names its session and its tab, and a remark names its session.
export const TABS = 8
export const REMARK = /\b(?:note|answer)-\d+-to-agent-\d+\b/g

export function titleOf(session: string, number: number): string {
  return `Post ${number} of ${session} for tab ${Math.floor(Math.random() * TABS)}`
}

function timesIn(list: readonly string[], wanted: string): number {
  return list.filter((one) => one === wanted).length
}

/** A line for each of `wanted` that is not in `found` exactly once. */
export function notOnce(wanted: readonly string[], found: readonly string[], what: string): string[] {
  return wanted.flatMap((one) => {
    const times = timesIn(found, one)
    return times === 1 ? [] : `${one} was ${what} ${times} times`
  })
}

export class Tally {
  readonly posts: string[] = []
  readonly edits: string[] = []
  /** The words of notes and answers that were sent. */
  readonly remarks: string[] = []
  readonly heard: string[] = []
  readonly faults: string[] = []
  private written = 0

  newRemark(kind: 'note' | 'answer', title: string): string {
    return `${kind}-${++this.written}-to-${/agent-\d+/.exec(title)?.[0]}`
  }

  hear(session: string, output: string): void {
    for (const remark of output.replaceAll('\\n', '\n').match(REMARK) ?? []) {
      if (!remark.endsWith(`-to-${session}`)) this.faults.push(`${remark} went to ${session}`)
      // `wait` always prints the latest answer, even one that a hook has delivered.
      else if (remark.startsWith('note') || !this.heard.includes(remark)) this.heard.push(remark)
    }
  }
}
