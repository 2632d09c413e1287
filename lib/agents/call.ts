// What a call to either client is made of, and what a client's module must supply.
import type { JsonSchema } from '@valibot/to-json-schema'

export const BACKENDS = ['claude', 'codex'] as const
export type Backend = (typeof BACKENDS)[number]

export interface Agent {
  backend: Backend
  /** Absent where the user's own settings for the client decide. */
  model?: string
}

/** Without one, the agent has no tool that reads or changes anything. */
export interface Access {
  /** With `edit`, Codex cannot read: put the files in the prompt. */
  to: 'read' | 'edit'
  folder: string
  /** Paths in the folder that it may not read. */
  hidden?: readonly string[]
}

/** Both clients take paths as patterns, in which "?" stands for any character. */
export const patternOf = (path: string): string => path.replace(/[*?[\](){}\\]/g, '?')

export type AgentProgress =
  | { kind: 'started'; session?: string; model?: string }
  | { kind: 'message'; text: string }
  /** `subject` is the file, pattern or command. */
  | { kind: 'tool'; tool: string; subject?: string }

export interface Tokens {
  /** All of the input, cached or not. */
  input: number
  cached: number
  output: number
}

export interface Spending {
  tokens: Tokens
  dollars: number
  /** The client gave no cost, so it was worked out from tokens. Say so wherever it is shown. */
  isEstimate: boolean
}

export interface Call {
  model?: string
  prompt: string
  schema?: JsonSchema
  pictures: readonly string[]
  access?: Access
  dollars?: number
  /** Private, and removed when the call ends. */
  scratch: string
}

/** What a client has reported so far. */
export interface Report {
  model?: string
  text: string
  /** The answer, where the client has parsed it already. */
  structured?: unknown
  tokens?: Tokens
  dollars?: number
  /** Its turn has ended, well or not. */
  ended: boolean
  failure?: string
  isOverBudget?: boolean
  /** How often the service has turned its login down. */
  refusals: number
}

export interface Client {
  title: string
  loginCommand: string
  /** It stops by itself at a sum of money. */
  enforcesBudget: boolean
  cheapModel(): string | undefined
  invocation(call: Call): { args: string[]; input: string }
  /** Takes one line of its output, parsed. */
  read(event: unknown, report: Report): AgentProgress[]
}
