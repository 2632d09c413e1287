import type { SubagentTranscript, Transcript } from '../model/source.ts'
import { asText, parseFields } from '../read/fields.ts'

const SUBAGENT_FILE = /(?:^|\/)agent-([^/]+)\.jsonl$/

export function isSubagentFile(name: string): boolean {
  return SUBAGENT_FILE.test(name)
}

export function subagentOf(name: string): string | undefined {
  return SUBAGENT_FILE.exec(name)?.[1]
}

async function callIdIn(meta: Transcript): Promise<string | undefined> {
  let json = ''
  for await (const lines of meta.lines()) json += lines.join('')
  return asText(parseFields(json)?.toolUseId)
}

/** Among files with Claude Code's names: `agent-ID.jsonl`, and perhaps `agent-ID.meta.json` beside it. */
export async function subagentsAmong(files: readonly Transcript[]): Promise<SubagentTranscript[]> {
  const byName = new Map(files.map((file) => [file.name, file]))
  const subagents: SubagentTranscript[] = []
  for (const file of files) {
    const subagent = subagentOf(file.name)
    if (subagent === undefined) continue
    const meta = byName.get(file.name.replace(/\.jsonl$/, '.meta.json'))
    subagents.push({ ...file, subagent, callId: meta && (await callIdIn(meta)) })
  }
  return subagents
}
