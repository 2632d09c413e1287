import type { Flag } from '../arguments.ts'

/** Its value goes to `chooseAgent`. The next word is taken only if it names a client, so `--model REPO` works. */
export function modelFlag(purpose: string): Flag {
  return {
    value: 'AGENT',
    implied: 'auto',
    takesMore: /^(?:claude|codex)(?::|$)/,
    help: `${purpose}: claude, codex, claude:MODEL or codex:MODEL. Alone, a cheap model of the one installed`,
  }
}

/** Its value goes to `parseDollars`. */
export function budgetFlag(usualDollars: number): Flag {
  return { value: 'DOLLARS', help: `The most that --model may spend (default: ${usualDollars.toFixed(2)})` }
}
