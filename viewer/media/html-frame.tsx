import type { JSX } from 'solid-js'
import type { RendererProps } from './renderer.ts'

/** Without `allow-same-origin`, the file's scripts reach neither this page nor its token. */
export function HtmlFrame(props: RendererProps): JSX.Element {
  return <iframe sandbox="allow-scripts" src={props.item.url} title={props.item.name} />
}
