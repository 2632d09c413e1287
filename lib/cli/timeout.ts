import { parseDuration } from '../config/durations.ts'
import type { Arguments } from './arguments.ts'

export function timeoutOf(args: Arguments): number {
  return parseDuration(args.get('timeout') ?? '110m', '--timeout')
}
