// For a client that cannot be woken: notes arrive, and a sandboxed `show` gets its page, after each tool call.
import { handOver } from '../lib/handoff/hand-over.ts'
import { runErrands } from './errands.ts'
import { answerHook, type Hook } from './protocol.ts'

export async function handle({ session }: Hook): Promise<void> {
  await handOver(session, 'tool', (additionalContext) => answerHook('PostToolUse', { additionalContext }))
  await runErrands(session)
}
