import { readFileSync } from 'node:fs'
import { dirname, extname, isAbsolute } from 'node:path'
import * as v from 'valibot'
import { Scalar, visit, type Document } from 'yaml'
import { LIMITS } from '../../schemas/limits.ts'
import { Sheet, SheetOption, SheetQuestion } from '../../schemas/sheet.ts'
import { decodeText } from '../../schemas/text-encoding.ts'
import { messageOf, UserError } from '../config/errors.ts'
import { oneLine } from '../config/plain-text.ts'
import type { PostDraft } from './draft.ts'
import { withSourceFile } from '../media/source-file.ts'
import { lineNumberAt, readYamlDocument } from '../store/read-yaml.ts'

export interface ReadSheet {
  draft: PostDraft
  /** Fields that mean nothing to us, and are often a slip such as `file` for `files`. */
  ignored: string[]
}

/** A colour such as #cc0000, or an issue's number, would be dropped from its value without a word. */
function refuseCutValues(document: Document, text: string): void {
  const tightComment = /[ \t]*(#[^\s#]\S*)/y
  visit(document, {
    Scalar(_, { type, range }): void {
      if (type !== Scalar.PLAIN || !range) return
      tightComment.lastIndex = range[1]
      const [, comment] = tightComment.exec(text) ?? []
      if (comment)
        throw new Error(
          `on line ${lineNumberAt(text, range[1])}, YAML takes ${oneLine(comment, 40)} for a comment. Put the value in quotes or, for a comment, a space after the #`,
        )
    },
  })
}

/** Values stay as they were typed: an option `1.10` or `no` is a label. */
function parseYaml(text: string): unknown {
  const document = readYamlDocument(text, { schema: 'failsafe', customTags: ['null'] })
  if (!document) return null
  refuseCutValues(document, text)
  return document.toJS()
}

async function parseSheet(path: string, text: string): Promise<unknown> {
  if (!['.md', '.markdown'].includes(extname(path).toLowerCase())) return parseYaml(text)
  const { splitFrontMatter } = await import('../store/front-matter.ts')
  const { data, body } = splitFrontMatter(text, parseYaml)
  if (!data)
    throw new Error('a Markdown sheet needs its questions in YAML front matter, between two "---" lines')
  return { note: body, ...data }
}

function validate(data: unknown): Sheet {
  if (data === null) throw new Error('it is empty')
  const result = v.safeParse(Sheet, data, { abortEarly: true })
  if (result.success) return result.output
  const [issue] = result.issues
  const place = issue.path
    ?.map(({ key }) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`))
    .join('')
  throw new Error(`${place?.slice(1) ?? 'it'} ${issue.message}`)
}

function ignoredFields(data: Sheet): string[] {
  const extra = (value: object, known: object): string[] =>
    Object.keys(value).filter((key) => !Object.hasOwn(known, key))
  const inQuestions = data.questions.flatMap((question) => [
    ...extra(question, SheetQuestion.entries),
    ...question.options.flatMap((option) =>
      typeof option === 'string' ? [] : extra(option, SheetOption.entries),
    ),
  ])
  return [...new Set([...extra(data, Sheet.entries), ...inQuestions])].filter((key) => key !== '$schema')
}

function draftOf(sheet: Sheet, folder: string): PostDraft {
  const listOf = (value: string | string[] | null | undefined): string[] => [value ?? []].flat()
  // Not normalised, since ".." after a symbolic link means what the kernel says it means.
  const pathsOf = (files: Parameters<typeof listOf>[0]): string[] =>
    listOf(files).map((file) => (isAbsolute(file) || folder === '.' ? file : `${folder}/${file}`))
  return {
    title: sheet.title ?? undefined,
    note: sheet.note ?? undefined,
    tags: listOf(sheet.tags),
    files: [],
    questions: sheet.questions.map(({ id, text, why, multi, files, options }) => ({
      id: id ?? undefined,
      text,
      why: why ?? undefined,
      multi: /^[ty]/i.test(String(multi)),
      files: pathsOf(files),
      options: options.map((option) =>
        typeof option === 'string'
          ? { label: option, files: [] }
          : {
              label: option.label ?? undefined,
              body: option.body ?? undefined,
              files: pathsOf(option.files),
            },
      ),
    })),
  }
}

/** Reads a review sheet: JSON, YAML, or Markdown with front matter, whose body is the note. */
export async function readSheet(path: string): Promise<ReadSheet> {
  const bytes = await withSourceFile(path, LIMITS.sheetBytes, (descriptor) => readFileSync(descriptor))
  try {
    const text = decodeText(bytes)
    if (text === undefined) throw new Error('it is not saved as UTF-8')
    const data = await parseSheet(path, text.replace(/\r\n?/g, '\n'))
    return { draft: draftOf(validate(data), dirname(path)), ignored: ignoredFields(data as Sheet) }
  } catch (error) {
    const advice = '"dailies ask --help" shows the format.'
    throw new UserError(
      'bad-sheet',
      `Cannot use the sheet ${oneLine(path, 300)}: ${oneLine(messageOf(error), 300)}. ${advice}`,
    )
  }
}
