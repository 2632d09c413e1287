import { extname } from 'node:path'
import type { Edit, EditSide } from '../../../schemas/edit.ts'
import { diffLines } from '../../media/line-diff.ts'
import { issueKeyOf } from '../../project/issue-key.ts'
import type { Place } from '../../project/place.ts'
import { appendRecord, signature } from '../../store/append.ts'
import type { Tree } from '../../store/read-object.ts'
import { SESSIONS } from '../../store/refs.ts'
import { ensureStore } from '../../store/repository.ts'
import { writeBytes } from '../../store/write-file.ts'
import { whileWriting } from '../../store/writers.ts'
import { noteRoot } from '../edits/roots.ts'
import type { Cause } from './cause.ts'
import type { Content } from './content.ts'

export interface Change {
  path: string
  before?: Content
  after?: Content
}

/** The first that either side has decides. */
const FORMS = ['secret', 'image', 'text', 'binary', 'large'] as const

function linesChanged({ before, after }: Change): Pick<Edit, 'added' | 'removed' | 'line'> {
  const [was, is] = [before, after].map((side) => (side ? side.bytes?.toString() : ''))
  if (was === undefined || is === undefined) return {}
  const { added, removed, line } = diffLines(was, is) ?? {}
  return { added, removed, line }
}

export async function recordEdit(place: Place, change: Change, cause: Cause, at: number): Promise<void> {
  const { path, before, after } = change
  const form = FORMS.find((one) => one === before?.form || one === after?.form) ?? 'binary'
  const files: Tree = new Map()
  const store = async (name: string, side: Content | undefined): Promise<EditSide | undefined> => {
    if (!side || form === 'secret') return side && {}
    const { bytes, sha256, size, picture } = side
    if (!bytes || side.form !== form) return { size }
    const entry = name + (/^\.\w{1,12}$/.exec(extname(path))?.[0] ?? '')
    files.set(entry, await writeBytes(bytes))
    return { entry, sha256, size, width: picture?.width, height: picture?.height }
  }
  const isAllText = [before, after].every((side) => (side?.form ?? 'text') === 'text')
  ensureStore()
  noteRoot(cause.session, place)
  await whileWriting(async () => {
    const edit: Edit = {
      ...signature('edit', at),
      by: 'agent',
      clock: 0,
      project: place.project,
      lane: place.lane,
      issue: place.branch && issueKeyOf(place.branch),
      path,
      ...cause,
      form,
      mime: (after?.picture ?? before?.picture)?.mime,
      before: await store('before', before),
      after: await store('after', after),
      ...(isAllText && linesChanged(change)),
      text: '',
    }
    await appendRecord(
      place.projectId,
      edit,
      `${before ? (after ? 'edit' : 'delete') : 'create'}: ${path}`,
      files,
      SESSIONS,
    )
  })
}
