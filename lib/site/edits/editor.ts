// Opening an edited file in the person's editor. The page names an edit, and never a path or a program.
import { once } from 'node:events'
import { statSync } from 'node:fs'
import type { PageMessage } from '../../../schemas/page-message.ts'
import { startDetached } from '../../config/background.ts'
import { messageOf, UserError } from '../../config/errors.ts'
import { onPath } from '../../config/on-path.ts'
import { configPath } from '../../config/paths.ts'
import { oneLine } from '../../config/plain-text.ts'
import { settingsFor } from '../../config/user-config.ts'
import type { StoredEdit } from '../../sessions/edits/edits.ts'
import { fileOfEdit } from '../../sessions/edits/roots.ts'
import { findEdit } from './stored-edits.ts'

const PLACE = '{file}:{line}'
/** The watcher has no terminal, so $EDITOR is of no use to it. */
const KNOWN_EDITORS = [
  ['code', '--goto', PLACE],
  ['cursor', '--goto', PLACE],
  ['codium', '--goto', PLACE],
  ['zed', PLACE],
  ['subl', PLACE],
  ['idea', '--line', '{line}', '{file}'],
]

/** Absolute, so that no editor can take it for an option. */
function fileOf({ projectId, edit, fetched }: StoredEdit): string {
  const file = fetched ? undefined : fileOfEdit({ ...edit, projectId })
  const name = oneLine(edit.path, 200)
  if (!file) throw new UserError('not-found', `${name} was edited on another machine. Open it there.`)
  if (!statSync(file, { throwIfNoEntry: false })?.isFile())
    throw new UserError('not-found', `${name} is no longer there.`)
  return file
}

async function start(command: readonly string[], file: string, line: number): Promise<void> {
  const whole = command.some((word) => word.includes('{file}')) ? command : [...command, '{file}']
  const [program = '', ...args] = whole.map((word) =>
    word.replace(/\{(?:file|line)\}/g, (name) => (name === '{file}' ? file : String(line || 1))),
  )
  await once(startDetached(program, args), 'spawn')
}

export async function openInEditor(asked: Extract<PageMessage, { type: 'editor' }>): Promise<void> {
  const stored = await findEdit(asked.edit, asked.projectId)
  if (!stored) throw new UserError('not-found', 'That edit is no longer in the store.')
  const file = fileOf(stored)
  const { editor } = settingsFor({ projectId: stored.projectId, project: stored.edit.project })
  let cause = 'No editor was found'
  for (const command of editor ? [editor] : KNOWN_EDITORS.filter(([name = '']) => onPath(name))) {
    try {
      return await start(command, file, asked.line)
    } catch (error) {
      cause = `The editor did not start (${oneLine(messageOf(error))})`
    }
  }
  throw new UserError(
    'no-editor',
    `${cause}. Name yours in ${configPath()}, like this: {"editor": ["code", "--goto", "${PLACE}"]}`,
  )
}
