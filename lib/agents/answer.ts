// The shape that a client is asked for, and the check of what it gave: both clients can exit 0 without it.
import { toJsonSchema, type JsonSchema } from '@valibot/to-json-schema'
import * as v from 'valibot'
import { oneLine } from '../config/plain-text.ts'
import { parseWritten } from '../config/private-files.ts'
import type { Report } from './call.ts'

/** Checks that JSON Schema cannot express are still made here, on the answer. */
export function jsonSchemaOf(schema: v.GenericSchema): JsonSchema {
  const { $schema: _, ...rest } = toJsonSchema(schema, { errorMode: 'ignore', typeMode: 'input' })
  return rest
}

/** As OpenAI's strict mode wants it: closed objects, every property required, and null for one that is left out. */
export function strictSchema(schema: JsonSchema | boolean): JsonSchema {
  if (typeof schema === 'boolean') return {}
  const { properties, required = [], items, oneOf, anyOf = oneOf, default: _, ...strict } = schema
  const example = schema.const ?? schema.enum?.[0]
  const entries = Object.entries(properties ?? {}).map(([name, property]): [string, JsonSchema] => [
    name,
    required.includes(name) ? strictSchema(property) : { anyOf: [strictSchema(property), { type: 'null' }] },
  ])
  return {
    ...(example !== undefined && { type: typeof example as JsonSchema['type'] }),
    ...strict,
    ...(anyOf && { anyOf: anyOf.map(strictSchema) }),
    ...(items && !Array.isArray(items) && { items: strictSchema(items) }),
    ...(properties && {
      properties: Object.fromEntries(entries),
      required: Object.keys(properties),
      additionalProperties: false,
    }),
  }
}

function leaveOutRefusedNulls(issues: readonly v.GenericIssue[]): void {
  for (const { path } of issues) {
    const place = path?.at(-1)
    if (place?.type === 'object' && place.value === null) delete place.input[place.key]
  }
}

export function checkAnswer<T>(
  schema: v.GenericSchema<unknown, T>,
  { structured, text }: Report,
): { output: T } | { mistake: string } {
  const answer = structured ?? parseWritten<unknown>(text.trim().replace(/^```\w*\n([^]*)```$/, '$1'))
  if (answer === undefined)
    return { mistake: text.trim() ? `it said "${oneLine(text, 120)}"` : 'it said nothing' }
  leaveOutRefusedNulls(v.safeParse(schema, answer).issues ?? [])
  const result = v.safeParse(schema, answer)
  if (result.success) return { output: result.output }
  const [issue] = result.issues
  return { mistake: oneLine(`${v.getDotPath(issue) ?? 'the whole'}: ${issue.message}`, 200) }
}
