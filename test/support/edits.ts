/** The recorded edits, oldest first, as stock git has them. A side is its text, or undefined when none is kept. */
export function editsIn(world) {
  const ids = world.storeGit(
    'log',
    '--glob=refs/sessions',
    '--reverse',
    '--format=%H %(trailers:key=Record,valueonly,separator=)',
  )
  const edits = [...ids.matchAll(/^(\w+) (f_\w+)/gm)].map(([, commit]) => {
    const paths = world.storeGit('show', '--format=', '--name-only', commit).trim().split('\n')
    const read = (name) =>
      world.storeGit('show', `${commit}:${paths.find((path) => path.endsWith(`/${name}`))}`)
    const edit = Object.fromEntries(
      [...read('record.md').matchAll(/^(\w+): (.*)/gm)].map(([, key, value]) => [key, JSON.parse(value)]),
    )
    const textOf = (side) => (edit.form === 'text' && side?.entry ? read(side.entry) : undefined)
    return { ...edit, was: textOf(edit.before), is: textOf(edit.after) }
  })
  return edits.toSorted((a, b) => (a.id < b.id ? -1 : 1))
}
