// Codex reports no cost, and neither does a client that was stopped. These rates are round guesses, not a price list.
import type { Spending, Tokens } from './call.ts'

const SMALL_MODEL = /haiku|luna|mini|nano/
/** In dollars for a million tokens. */
const SMALL_RATES: Tokens = { input: 1, cached: 0.1, output: 6 }
const OTHER_RATES: Tokens = { input: 5, cached: 0.5, output: 30 }
const BYTES_IN_A_TOKEN = 4

export function estimate(tokens: Tokens, model = ''): Spending {
  const rates = SMALL_MODEL.test(model) ? SMALL_RATES : OTHER_RATES
  const fresh = Math.max(0, tokens.input - tokens.cached)
  const millionths = fresh * rates.input + tokens.cached * rates.cached + tokens.output * rates.output
  return { tokens, dollars: millionths / 1e6, isEstimate: true }
}

/** The least that sending it costs. */
export function estimatePrompt(prompt: string, model?: string): Spending {
  const input = Math.ceil(Buffer.byteLength(prompt) / BYTES_IN_A_TOKEN)
  return estimate({ input, cached: 0, output: 0 }, model)
}
