// The entry of dist/dailies.cjs.
import { main } from '../lib/cli/main.ts'

main()
