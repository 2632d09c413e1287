// A remote's ref may point at anything. Readers take each tip for a commit, so any other must never be taken in.
import { runGit, updateRefs } from '../store/git.ts'
import { MAX_OBJECT_BYTES } from '../store/layout.ts'

/** Deletes those of these fetched refs that point at no commit which can be read, and gives their names. */
export async function dropStrayRefs(fetched: readonly [ref: string, tip: string][]): Promise<string[]> {
  if (fetched.length === 0) return []
  const { output } = await runGit(['cat-file', '--batch-check=%(objecttype) %(objectsize)'], {
    input: fetched.map(([, tip]) => `${tip}\n`).join(''),
  })
  const objects = output.toString().split('\n')
  const strays = fetched.flatMap(([ref], position) => {
    const [type, size] = objects[position]?.split(' ') ?? []
    return type === 'commit' && Number(size) < MAX_OBJECT_BYTES ? [] : ref
  })
  await updateRefs(strays.map((ref) => `delete ${ref}`))
  return strays
}
