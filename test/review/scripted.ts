// A scripted model's answers to the prompts of a reading.

/** `intent`, `alternatives`, `review NAME`, `merge` or `plan`. */
export const jobOf = (prompt) => /^Job: (.+)$/m.exec(prompt)?.[1]

export const isLaterRound = (prompt) => prompt.includes('The findings of an earlier review')

/**
 * Undefined for a prompt that is not a reading's. A finding needs `file`, `line` and `quote`. It is given by the
 * reviewers named in its `by`, or else by the one whose diff has its file. `later` stands for `findings` after the
 * first round, and `groups` lists the titles that the merge puts together.
 */
export function answerReading(prompt, script = {}) {
  const { findings = [], later = [], groups = [], alternatives = [] } = script
  const [, job, reviewer] = /^(\w+) ?(.*)/.exec(jobOf(prompt) ?? '') ?? []
  if (job === 'intent') return { intent: script.intent ?? 'It changes how the total is worked out.' }
  if (job === 'alternatives') return { alternatives }
  if (job === 'plan') return { plan: script.plan ?? '1. Correct the code.\n2. Run the tests.' }
  if (job === 'merge') {
    const shown = prompt.match(/^\{"id":.*/gm).map((row) => JSON.parse(row))
    const idsOf = (titles) => shown.filter(({ title }) => titles.includes(title)).map(({ id }) => id)
    return { groups: groups.map(idsOf) }
  }
  if (job !== 'review') return undefined
  const own = (isLaterRound(prompt) ? later : findings).filter(({ by, file }) =>
    by ? by.includes(reviewer) : prompt.includes(`\nFile: ${file} (`),
  )
  const usual = { severity: 'high', title: 'The result is wrong', body: 'It fails on ordinary input.' }
  return { findings: own.map((finding) => ({ ...usual, ...finding, by: undefined })) }
}
