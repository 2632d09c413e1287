// The entry of dist/dailies.cjs. A hook has no flags, so it does without the commands' specs and their parser.
import { isHook, runHook } from '../hooks/main.ts'
import { exitSoon } from '../lib/config/exit.ts'

const [command, name = '', ...rest] = process.argv.slice(2)
if (command === 'hook' && isHook(name) && rest.length === 0) void runHook(name).then(exitSoon)
else void import('../lib/cli/main.ts').then(({ main }) => main())
