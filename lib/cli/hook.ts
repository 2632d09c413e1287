import { runHook } from '../../hooks/main.ts'
import type { Arguments } from './arguments.ts'

export function run(args: Arguments): Promise<number> {
  return runHook(args.required(0, 'The event'))
}
