// What `init codex` set up, and whether Codex has been told to run it.
import { existsSync, realpathSync } from 'node:fs'
import { basename, join } from 'node:path'
import { HOOK_SCRIPT, placesOfHooks } from '../codex/hooks-file.ts'
import { planSetup } from '../codex/setup.ts'
import { statementsOf, type Statement } from '../config/toml-statements.ts'
import { codexHome } from '../config/client-homes.ts'
import { readText } from '../config/private-files.ts'
import { failure, fine, unlessAny, warning, type Verdict } from './finding.ts'

const SET_UP = 'Run "dailies init codex".'

/** Only that a hook was trusted: the hash is Codex's own affair, so one that has changed since is not noticed. */
function isAllowed(place: string, settings: readonly Statement[]): boolean {
  // Codex resolves links in CODEX_HOME, but not in its usual home.
  const file = join(process.env.CODEX_HOME ? realpathSync(codexHome()) : codexHome(), 'hooks.json')
  const setting = (key: string): string | undefined =>
    settings.find(
      ({ path: [table, part, hook, name] }) =>
        table === 'hooks' && part === 'state' && hook === `${file}:${place}` && name === key,
    )?.value[0]
  return setting('trusted_hash') !== undefined && setting('enabled') !== 'false'
}

export function checkCodex(): Verdict[] {
  const inHome = (name: string): string => join(codexHome(), name)
  const hooks = readText(inHome('hooks.json')) ?? ''
  if (!hooks.includes(HOOK_SCRIPT))
    return [fine(existsSync(codexHome()) ? 'Not set up. "dailies init codex" does that.' : 'Not in use.')]
  if (!existsSync(inHome(HOOK_SCRIPT)))
    return [failure(`Its hooks run ${inHome(HOOK_SCRIPT)}, which is gone.`, SET_UP)]

  const outdated = planSetup(false).updates.map(({ path }) => basename(path))
  const settings = statementsOf(readText(inHome('config.toml')) ?? '')
  const places = placesOfHooks(hooks)
  const skipped = places.filter((place) => !isAllowed(place, settings))
  return unlessAny(
    [
      outdated.length > 0 &&
        warning(`Not as this install would write them: ${outdated.join(', ')}, in ${codexHome()}.`, SET_UP),
      settings.some(({ path, value }) => path.join() === 'features,hooks' && value[0] === 'false') &&
        warning(
          `Every hook is disabled in ${inHome('config.toml')}.`,
          'Take out hooks = false, under [features].',
        ),
      skipped.length > 0 &&
        warning(
          `Codex skips ${skipped.length} of the ${places.length} hooks, which are not trusted or are switched off.`,
          `In Codex, under /hooks, trust and enable those that run ${HOOK_SCRIPT}.`,
        ),
    ],
    'Its hooks are set up and trusted.',
  )
}
