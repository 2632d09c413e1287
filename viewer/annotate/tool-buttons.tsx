import { For, type JSX, Show } from 'solid-js'
import type { SiteItem } from '../../schemas/site.ts'
import { IconButton } from '../controls/icon-button.tsx'
import { strings } from '../text/strings.ts'
import { isExport } from '../watcher/mode.ts'
import type { FilePointing } from './create-pointing.ts'
import { type Tool, toolsFor } from './pointing.ts'
import { setActiveTool } from './visits.ts'

export function ToolButtons(props: { item: SiteItem; pointing: FilePointing }): JSX.Element {
  const tools = (): Tool[] => toolsFor(props.item)
  return (
    <Show when={!isExport && tools().length > 0}>
      <span class="note-tools">
        <For each={tools()}>
          {(tool) => (
            <IconButton
              icon={tool}
              action={`tool-${tool}`}
              label={strings.threads.tools[tool]}
              pressed={props.pointing.tool() === tool}
              onClick={() => setActiveTool(props.pointing.tool() === tool ? undefined : tool)}
            />
          )}
        </For>
        <Show when={tools().length > 1}>
          <IconButton
            icon="undo"
            action="undo"
            label={strings.threads.undo}
            onClick={props.pointing.undoShape}
          />
        </Show>
      </span>
    </Show>
  )
}
