import { toJsonSchema } from '@valibot/to-json-schema'
import { Config } from '../schemas/config.ts'
import { HookEvent } from '../schemas/hook-event.ts'
import { PageMessage } from '../schemas/page-message.ts'
import { Envelope } from '../schemas/envelope.ts'
import { AnyRecord } from '../schemas/records.ts'
import { Sheet } from '../schemas/sheet.ts'
import { commandReference } from './command-reference.ts'

const SCHEMAS = {
  envelope: Envelope,
  record: AnyRecord,
  sheet: Sheet,
  config: Config,
  'hook-event': HookEvent,
  'page-message': PageMessage,
}

/** The files that are derived from code, by their path. */
export function generatedFiles(): Map<string, string> {
  const schemas = Object.entries(SCHEMAS).map(([name, schema]): [string, string] => [
    `schemas/json/${name}.schema.json`,
    `${JSON.stringify(toJsonSchema(schema, { target: 'draft-2020-12' }), null, 2)}\n`,
  ])
  return new Map([...schemas, ['docs/commands.md', commandReference()]])
}
