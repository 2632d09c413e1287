import { oneLine } from '../config/plain-text.ts'
import type { Arguments } from './arguments.ts'

type Subcommand = () => Promise<{ run: (args: Arguments) => Promise<number | void> }>

const SUBCOMMANDS = new Map<string, Subcommand>([['sweep', () => import('./devlog-sweep.ts')]])

export async function run(args: Arguments): Promise<number | void> {
  const names = [...SUBCOMMANDS.keys()].join(', ')
  const name = args.required(0, `What to do (${names})`)
  const load = SUBCOMMANDS.get(name)
  if (!load) throw args.misuse(`devlog has no subcommand "${oneLine(name)}". It has ${names}`)
  return (await load()).run(args)
}
