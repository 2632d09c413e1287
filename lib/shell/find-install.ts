// Lines of sh for scripts that stay outside the install, and must find it after an update.
import { dirname } from 'node:path'
import { installRoot } from '../config/paths.ts'
import { quote } from './quote.ts'

/** Sets $found. The client copies each version of a plugin to a folder of its own, and marks those it has replaced. */
export function findInstallScript(): string {
  const isPluginCopy = /\/plugins\/cache\/[^/]+\/dailies\/[^/]+$/.test(installRoot)
  return `found=
for root in ${isPluginCopy ? `${quote(dirname(installRoot))}/*` : quote(installRoot)}; do
  [ -f "$root/scripts/bin/dailies" ] && [ ! -e "$root/.orphaned_at" ] || continue
  [ -n "$found" ] && [ "$found/package.json" -nt "$root/package.json" ] || found=$root
done`
}

export function launcherScript(program = 'dailies'): string {
  return `${findInstallScript()}
[ -n "$found" ] && exec sh "$found/scripts/bin/${program}" "$@"
echo "dailies: It is no longer installed. Install it again, or delete $0. Your store is untouched." >&2
exit 1
`
}
