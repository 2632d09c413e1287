import { toJsonSchema } from '@valibot/to-json-schema'
import { GROUPS } from '../lib/cli/specs/spec.ts'
import { commandHelp, commandsIn } from '../lib/cli/help.ts'
import { Config } from '../schemas/config.ts'
import { HookEvent } from '../schemas/hook-event.ts'
import { PageMessage } from '../schemas/page-message.ts'
import { Envelope } from '../schemas/envelope.ts'
import { AnyRecord } from '../schemas/records.ts'
import { Sheet } from '../schemas/sheet.ts'

const SCHEMAS = {
  envelope: Envelope,
  record: AnyRecord,
  sheet: Sheet,
  config: Config,
  'hook-event': HookEvent,
  'page-message': PageMessage,
}

function commandReference(): string {
  const sections = GROUPS.flatMap((group) => [
    `## ${group}`,
    ...commandsIn(group).map((name) => `### ${name}\n\n\`\`\`text\n${commandHelp(name)}\n\`\`\``),
  ])
  const conventions = `With \`--json\`, standard output is one JSON document. A refusal goes to standard error, exits with 1 and stores
nothing. POST is an id, at least four digits of its end, or a link to the post. This page is written by
\`npm run generate\`, and matches \`--help\`.`
  return `${['# Commands', conventions, ...sections].join('\n\n')}\n`
}

/** The files that are derived from code, by their path. */
export function generatedFiles(): Map<string, string> {
  const schemas = Object.entries(SCHEMAS).map(([name, schema]): [string, string] => [
    `schemas/json/${name}.schema.json`,
    `${JSON.stringify(toJsonSchema(schema, { target: 'draft-2020-12' }), null, 2)}\n`,
  ])
  return new Map([...schemas, ['docs/commands.md', commandReference()]])
}
