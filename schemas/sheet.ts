import * as v from 'valibot'

const Text = v.string('should be text')
const Texts = v.union([v.array(Text), Text], 'should be a list of texts')
const Switch = v.union(
  [
    v.boolean(),
    v.pipe(
      v.string(),
      v.regex(/^(?:[Tt]rue|TRUE|[Yy]es|YES|[Ff]alse|FALSE|[Nn]o|NO)$/, 'should be true or false'),
    ),
  ],
  'should be true or false',
)
const fields = (issue: v.ObjectIssue): string => (issue.path ? 'is missing' : 'should be a set of fields')

export const SheetOption = v.object(
  { label: v.nullish(Text), body: v.nullish(Text), files: v.nullish(Texts) },
  fields,
)

export const SheetQuestion = v.object(
  {
    id: v.nullish(Text),
    text: Text,
    why: v.nullish(Text),
    multi: v.nullish(Switch),
    files: v.nullish(Texts),
    options: v.pipe(
      v.array(
        v.union([Text, SheetOption], 'should be a label, or have a label, body or files'),
        'should be a list',
      ),
      v.minLength(1, 'needs at least one option'),
    ),
  },
  fields,
)

/** A review sheet for `ask --file`. Paths are relative to the sheet. */
export const Sheet = v.object(
  {
    title: v.nullish(Text),
    note: v.nullish(Text),
    tags: v.nullish(Texts),
    questions: v.pipe(
      v.array(SheetQuestion, 'should be a list'),
      v.minLength(1, 'needs at least one question'),
    ),
  },
  fields,
)
export type Sheet = v.InferOutput<typeof Sheet>
