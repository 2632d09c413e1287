// Lines of sh for scripts that stay outside the install, and must find it after an update.
import { ORPHAN_MARK, PLUGIN_VERSIONS } from '../config/install.ts'
import { installRoot } from '../config/paths.ts'
import { quote } from './quote.ts'

/** Sets $found to the newest install that is still in use. */
export function findInstallScript(): string {
  return `found=
for root in ${PLUGIN_VERSIONS ? `${quote(PLUGIN_VERSIONS)}/*` : quote(installRoot)}; do
  [ -f "$root/scripts/bin/dailies" ] && [ ! -e "$root/${ORPHAN_MARK}" ] || continue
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
