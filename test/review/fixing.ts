// A scripted model's part as a fixer, for both real clients.
import { verbatim } from '../support/agents.ts'
import { patch } from '../support/codex.ts'

export const isFixer = ({ all }) => all.includes('You are the fixer in a code review')

function turnsFor(backend, { file, from, to }) {
  if (backend === 'claude')
    return from === undefined
      ? [{ tool: 'Write', input: { file_path: file, content: to } }]
      : [
          { tool: 'Read', input: { file_path: file } },
          { tool: 'Edit', input: { file_path: file, old_string: from, new_string: to } },
        ]
  const signed = (sign, text) =>
    text
      .trimEnd()
      .split('\n')
      .map((line) => sign + line)
  return from === undefined
    ? [patch(`*** Add File: ${file}`, ...signed('+', to))]
    : [patch(`*** Update File: ${file}`, '@@', ...signed('-', from), ...signed('+', to))]
}

/**
 * The next reply for `installAgent`, once `isFixer(heard)`. Each edit is `{file, from, to}`, where `from` is whole
 * lines, or is absent for a new file. It goes by the conversation alone, so fixers may run at once.
 */
export function playFixer(backend, { request }, edits, summary = 'Fixed it.') {
  const taken =
    backend === 'claude'
      ? request.messages.filter(({ role }) => role === 'assistant').length
      : request.input.filter(({ type }) => type?.endsWith('_call')).length
  const turn = edits.flatMap((edit) => turnsFor(backend, edit))[taken]
  return turn ? verbatim(turn) : { summary, needs: [] }
}

/** Ticks the options whose labels match, in the newest question that has them, and sends the answer. */
export async function answerInPage(page, labels, words) {
  const option = (name) => page.locator('.option-pick', { hasText: name })
  const question = page.locator('.question.open', { has: option(labels[0]) }).first()
  for (const label of labels) await question.locator(option(label)).click()
  if (words) await question.getByRole('textbox').fill(words)
  await question.getByRole('button', { name: 'Send answer' }).click()
}
