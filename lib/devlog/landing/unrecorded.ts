import { openFeed } from '../../feed/queries.ts'
import { findCheckout } from '../../project/checkout.ts'
import type { Place } from '../../project/place.ts'
import { entriesSince } from '../entries.ts'
import { CLOCK_SLACK_S } from './copies.ts'
import type { Ledger } from './ledger.ts'
import { landedWorks, recordedTest, type Work } from './works.ts'

/** The landed work that `wanted` picks, less what standing entries hold. Only entries newer than that work are read. */
export async function unrecordedWorks(
  place: Place,
  ledger: Ledger,
  wanted: (work: Work) => boolean = () => true,
): Promise<Work[]> {
  const { mainRoot } = findCheckout(place.root)
  const times = landedWorks(ledger, mainRoot, () => false)
    .filter(wanted)
    .flatMap(({ sources }) => sources.map(({ at }) => at))
  if (times.length === 0) return []
  const entries = entriesSince(await openFeed(place.projectId), (Math.min(...times) - CLOCK_SLACK_S) * 1000)
  const recorded = entries.flatMap(({ post }) => post.devlog?.commits ?? [])
  return landedWorks(ledger, mainRoot, recordedTest(recorded, ledger)).filter(wanted)
}
