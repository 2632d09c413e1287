import type { JSX } from 'solid-js'
import { OnDemand } from '../controls/on-demand.tsx'
import type { TrustOfferProps } from './trust-offer.tsx'
import './untrusted.css'

/** Holds a line's room for the mark on an untrusted author's record, which most pages never load. */
export function Untrusted(props: TrustOfferProps): JSX.Element {
  return (
    <div class="untrusted">
      <OnDemand load={() => import('./trust-offer.tsx')} given={props} />
    </div>
  )
}
