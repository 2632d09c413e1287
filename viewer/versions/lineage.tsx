import type { JSX } from 'solid-js'
import type { SitePost } from '../../schemas/site.ts'
import { OnDemand } from '../controls/on-demand.tsx'
import { strings } from '../text/strings.ts'

export function Lineage(props: { post: SitePost }): JSX.Element {
  return (
    <div class="lineage" role="group" aria-label={strings.threads.madeFrom}>
      <span>{strings.threads.madeFrom}</span>
      <OnDemand load={() => import('./ancestors.tsx')} given={props} />
    </div>
  )
}
