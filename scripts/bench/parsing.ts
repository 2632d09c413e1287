// Reading a transcript into the session model, against JSON.parse of the same lines.
import { appendFileSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { SessionSource } from '../../lib/sessions/model/source.ts'
import { readSession } from '../../lib/sessions/read/read-session.ts'
import { sessionInFile } from '../../lib/sessions/sources/files.ts'
import { sentence } from './history.ts'
import { median, type Figure } from './measure.ts'

const TURNS = 4000
const ROUNDS = 5

/** A prompt, a read, an edit, a test run and a closing message, with the client's bookkeeping between them. */
function turnLines(turn: number): string {
  const code = Array.from({ length: 60 }, (_, line) => `  call("${sentence(`${turn % 50} ${line}`, 4)}")`)
  const [filePath, content] = [`/home/dev/game/src/file-${turn % 50}.ts`, code.join('\n')]
  const usage = { input_tokens: 3, cache_read_input_tokens: 20_000 + turn, output_tokens: 120 }
  const reply = (id: string, block: object): object => ({
    type: 'assistant',
    message: { id: `msg_${id}`, role: 'assistant', model: 'opus', content: [block], usage },
  })
  const tool = (name: string, input: object, output: string, toolUseResult: object): object[] => {
    const id = `toolu_${name}_${turn}`
    const result = { type: 'tool_result', tool_use_id: id, content: output }
    return [
      reply(id, { type: 'tool_use', id, name, input }),
      { type: 'progress', toolUseID: id, data: { type: 'hook_progress', hookEvent: 'PostToolUse' } },
      { type: 'user', message: { role: 'user', content: [result] }, toolUseResult },
    ]
  }
  const structuredPatch = [{ oldStart: 1, newStart: 1, lines: code.slice(0, 9).map((line) => `+${line}`) }]
  const records = [
    { type: 'user', message: { role: 'user', content: sentence(`p${turn}`, 20) } },
    ...tool('Read', { file_path: filePath }, content, { type: 'text', file: { filePath, content } }),
    ...tool('Edit', { file_path: filePath }, 'Updated', { filePath, originalFile: content, structuredPatch }),
    ...tool('Bash', { command: 'npm test' }, '12 passing', { stdout: '12 passing', interrupted: false }),
    reply(`${turn}`, { type: 'text', text: sentence(`m${turn}`, 60) }),
  ]
  const common = {
    cwd: '/home/dev/game',
    sessionId: 'bench',
    version: '2.1.42',
    timestamp: new Date(turn * 1000),
  }
  return records
    .map((record, nth) => `${JSON.stringify({ ...common, uuid: `${turn}-${nth}`, ...record })}\n`)
    .join('')
}

async function parseBare({ transcripts }: SessionSource): Promise<void> {
  for (const transcript of transcripts)
    for await (const lines of transcript.lines()) for (const line of lines) JSON.parse(line)
}

async function parseFully(source: SessionSource): Promise<void> {
  let events = 0
  for await (const _event of readSession(source)) events++
  if (events === 0) throw new Error('The transcript gave no events.')
}

/** Both take their lines in the same way, and they take turns, so that load cancels out. */
async function parsingRatio(sources: readonly SessionSource[]): Promise<number> {
  const timeOf = async (parse: typeof parseBare): Promise<number> => {
    const start = performance.now()
    for (const source of sources) await parse(source)
    return performance.now() - start
  }
  const ratios = []
  for (let round = 0; round < ROUNDS; round++)
    ratios.push((await timeOf(parseFully)) / (await timeOf(parseBare)))
  return median(ratios)
}

export async function* measureParsing(): AsyncGenerator<Figure> {
  const folder = mkdtempSync(join(tmpdir(), 'dailies-bench-'))
  try {
    const path = join(folder, 'bench.jsonl')
    for (let turn = 0; turn < TURNS; turn++) appendFileSync(path, turnLines(turn))
    const value = await parsingRatio([await sessionInFile(path)])
    yield { what: 'Reading a transcript, over JSON.parse of its lines', unit: '×', value, budget: 2 }
  } finally {
    rmSync(folder, { recursive: true })
  }
}
