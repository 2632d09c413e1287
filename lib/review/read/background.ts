// What a model is told of the change beyond its own part of the diff.
import { spelledOut } from '../../config/plain-text.ts'
import type { Change } from '../review.ts'
import type { Neighbours, Prescan } from '../scope/prescan.ts'
import { shortened } from './numbered-diff.ts'

const LIST_CHARACTERS = 8000

/** For the files that the model reads. By heading. */
export type Background = (paths: readonly string[]) => Record<string, string>

function describe({ path, imports, importedBy }: Neighbours): string[] {
  return [
    ...(imports.length > 0 ? [`${path} imports ${imports.join(', ')}`] : []),
    ...(importedBy.length > 0 ? [`${path} is imported by ${importedBy.join(', ')}`] : []),
  ]
}

function list(rows: readonly string[]): string {
  return shortened(rows.map(spelledOut).join('\n'), LIST_CHARACTERS)
}

export function backgroundOf(change: Change, scan: Prescan, intent: string): Background {
  return (paths) => ({
    'The intent, as another model understood it': intent,
    'Other changed files': list(change.files.map(({ path }) => path).filter((path) => !paths.includes(path))),
    'Imports, which may not be all': list(
      scan.files.filter(({ path }) => paths.includes(path)).flatMap(describe),
    ),
    "The repository's conventions, to judge the code by": scan.conventions
      .map(({ path, text }) => `From ${spelledOut(path)}:\n${text}`)
      .join('\n\n'),
  })
}
