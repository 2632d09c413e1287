// The entry of dist/dailies.cjs. A hook has no flags, so it does without the commands' specs and their parser.
import { isHook, runHook } from '../hooks/main.ts'

const [command, name = '', ...rest] = process.argv.slice(2)
if (command === 'hook' && isHook(name) && rest.length === 0)
  void runHook(name).then((status) => process.exit(status))
else void import('../lib/cli/main.ts').then(({ main }) => main())
