import type { JSX } from 'solid-js'
import type { Verdict } from '../../schemas/claims.ts'

/** Each has an outline of its own. They are kept out of the page's first script. */
const PATHS: Record<Verdict, string> = {
  verified: 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2zM5.4 8.2l1.8 1.8 3.4-3.8',
  contradicted: 'M5.5 2h5L14 5.5v5L10.5 14h-5L2 10.5v-5zM6 6l4 4M10 6l-4 4',
  stale: 'M4 2.2h8M4 13.8h8M5 2.2C5 6 8 6.3 8 8s-3 2-3 5.8M11 2.2C11 6 8 6.3 8 8s3 2 3 5.8',
  unverifiable:
    'M6.4 2.2a6 6 0 0 1 3.2 0M12.2 3.8a6 6 0 0 1 1.6 2.6M13.8 9.6a6 6 0 0 1-1.6 2.6M9.6 13.8a6 6 0 0 1-3.2 0M3.8 12.2a6 6 0 0 1-1.6-2.6M2.2 6.4a6 6 0 0 1 1.6-2.6',
}

export function VerdictIcon(props: { verdict: Verdict }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[props.verdict]} />
    </svg>
  )
}
