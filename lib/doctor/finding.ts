export interface Finding {
  check: string
  /** Only `failed` means that something does not work. */
  state: 'ok' | 'warning' | 'failed'
  detail: string
  fix?: string
}

export type Verdict = Omit<Finding, 'check'>

export const fine = (detail: string): Verdict => ({ state: 'ok', detail })
export const warning = (detail: string, fix: string): Verdict => ({ state: 'warning', detail, fix })
export const failure = (detail: string, fix: string): Verdict => ({ state: 'failed', detail, fix })

export function unlessAny(problems: readonly (Verdict | false | undefined)[], otherwise: string): Verdict[] {
  const found = problems.filter((one) => typeof one === 'object')
  return found.length > 0 ? found : [fine(otherwise)]
}
