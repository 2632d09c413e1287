import { confirmOffer, handOver } from '../lib/handoff/hand-over.ts'
import { runErrands } from './errands.ts'
import { answerHook, type Hook } from './protocol.ts'

export async function handle({ session }: Hook): Promise<void> {
  await confirmOffer(session)
  await handOver(session, 'prompt', (additionalContext) =>
    answerHook('UserPromptSubmit', { additionalContext }),
  )
  await runErrands(session)
}
