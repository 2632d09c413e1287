import type { JSX } from 'solid-js'
import { splitAtMatches } from './matches.ts'

/** Text, with the words that were searched for highlighted. */
export function Marked(props: { text: string | undefined }): JSX.Element {
  return <>{splitAtMatches(props.text ?? '').map((run, index) => (index % 2 ? <mark>{run}</mark> : run))}</>
}
