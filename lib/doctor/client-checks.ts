// Claude Code's side: the plugin, its hooks and the sandbox. Other agents need none of it, so little here is a failure.
import { existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import * as v from 'valibot'
import { logPath } from '../config/log.ts'
import { claudeHome } from '../config/client-homes.ts'
import { dataHome, installRoot, statePath } from '../config/paths.ts'
import { counted, oneLine } from '../config/plain-text.ts'
import { listFolder, readText } from '../config/private-files.ts'
import { inCodexSandbox, inSandbox } from '../config/settings.ts'
import { findCheckout } from '../project/checkout.ts'
import { hooksAreOff, placeOf } from '../project/place.ts'
import { MANAGED_DIR, settingsFiles } from '../shell/settings-files.ts'
import { failure, fine, unlessAny, warning, type Verdict } from './finding.ts'

const PLUGIN = 'dailies@dailies'
const RECENT_MS = 24 * 3_600_000

const Names = v.optional(v.array(v.string()), [])
const Settings = v.object({
  disableAllHooks: v.optional(v.boolean()),
  enabledPlugins: v.optional(v.record(v.string(), v.unknown())),
  sandbox: v.optional(
    v.object({
      enabled: v.optional(v.boolean()),
      excludedCommands: Names,
      filesystem: v.optional(v.object({ allowWrite: Names })),
    }),
  ),
})
type Settings = v.InferOutput<typeof Settings>

const Installed = v.object({
  plugins: v.object({ [PLUGIN]: v.array(v.object({ installPath: v.string() })) }),
})

interface ClientFile {
  path: string
  /** Undefined when the file cannot be understood. */
  settings?: Settings
}

function readAs<Schema extends v.GenericSchema>(
  schema: Schema,
  path: string,
): v.InferOutput<Schema> | undefined {
  try {
    return v.parse(schema, JSON.parse(readText(path)?.trim() || '{}'))
  } catch {
    return undefined
  }
}

/** The one that prevails comes first: managed, then local, project and user settings. */
function clientFiles(cwd: string): ClientFile[] {
  const { root } = findCheckout(cwd)
  const where = { projectDir: root, cwd: root, home: homedir(), configDir: claudeHome() }
  const paths = [...new Set(settingsFiles(where, MANAGED_DIR).map(({ path }) => path))].toReversed()
  const isManaged = (path: string): number => Number(path.startsWith(MANAGED_DIR))
  return paths
    .toSorted((a, b) => isManaged(b) - isManaged(a))
    .map((path) => ({ path, settings: readAs(Settings, path) }))
}

function deciding(
  files: readonly ClientFile[],
  pick: (settings: Settings) => unknown,
): { path: string; on: boolean } | undefined {
  for (const { path, settings } of files) {
    const value = settings && pick(settings)
    if (value !== undefined) return { path, on: Boolean(value) }
  }
  return undefined
}

function buildProblem(root: string): Verdict | undefined {
  if (!existsSync(root))
    return failure(`The plugin's folder ${root} is gone.`, `Run: claude plugin install ${PLUGIN}`)
  if (existsSync(join(root, '.build/failed')))
    return failure(
      'The plugin could not be built.',
      `${root}/.build/log says why. Put that right, and start a new session.`,
    )
  if (existsSync(join(root, 'dist/dailies.cjs'))) return undefined
  return warning('The plugin is not built yet.', `Start a session, or run "npm run build" in ${root}.`)
}

function recentFailures(): Verdict | undefined {
  const since = new Date(Date.now() - RECENT_MS).toISOString()
  const lines =
    readText(logPath())
      ?.match(/^\d{4}-\S+Z hook .*/gm)
      ?.filter((line) => line >= since) ?? []
  const last = lines.at(-1)
  if (!last) return undefined
  return warning(
    `${counted(lines.length, 'hook')} failed in the last day. The last: ${oneLine(last, 200)}`,
    `${logPath()} has the causes.`,
  )
}

/** `placeOf` writes down the id of a project that it has not seen, so it is asked only when some project is off. */
function isSwitchedOff(cwd: string): boolean {
  return listFolder(statePath('off')).length > 0 && hooksAreOff(placeOf(cwd))
}

export function checkHooks(cwd: string): Verdict[] {
  const files = clientFiles(cwd)
  const plugin = deciding(files, ({ enabledPlugins }) => enabledPlugins?.[PLUGIN])
  const allOff = deciding(files, ({ disableAllHooks }) => disableAllHooks)
  const copies = readAs(Installed, join(claudeHome(), 'plugins/installed_plugins.json'))?.plugins[PLUGIN]
  return unlessAny(
    [
      ...files.map(
        ({ path, settings }) => !settings && warning(`${path} cannot be understood.`, 'Correct its JSON.'),
      ),
      !plugin &&
        warning(
          'The plugin is not installed in Claude Code.',
          `Add its marketplace, and run: claude plugin install ${PLUGIN}`,
        ),
      plugin?.on === false &&
        warning(`The plugin is disabled in ${plugin.path}.`, `Run: claude plugin enable ${PLUGIN}`),
      allOff?.on && warning(`Every hook is disabled in ${allOff.path}.`, 'Take out disableAllHooks.'),
      isSwitchedOff(cwd) && warning('They are switched off for this project.', 'Run "dailies on".'),
      buildProblem(copies?.at(-1)?.installPath ?? installRoot),
      recentFailures(),
    ],
    'The plugin is enabled and built.',
  )
}

function allowsStore({ path, settings }: ClientFile): boolean {
  return (settings?.sandbox?.filesystem?.allowWrite ?? []).some((entry) => {
    const folder = resolve(dirname(path), entry.replace(/^~(?=\/|$)/, homedir).replace(/\/\*+$/, ''))
    return `${dataHome()}/`.startsWith(join(folder, '/'))
  })
}

export function checkSandbox(cwd: string): Verdict[] {
  if (inCodexSandbox()) return [fine('This is Codex’s sandbox, which "dailies init codex" sets up.')]
  const files = clientFiles(cwd)
  if (!inSandbox() && !deciding(files, ({ sandbox }) => sandbox?.enabled)?.on) return [fine('Not in use.')]
  const setting = JSON.stringify({ sandbox: { filesystem: { allowWrite: [dataHome()] } } })
  const fix = `Add to ${join(claudeHome(), 'settings.json')}: ${setting}`
  const excluding = files.find(({ settings }) =>
    settings?.sandbox?.excludedCommands.some((one) => /^dailies\b/.test(one)),
  )
  if (excluding)
    return [
      warning(`excludedCommands in ${excluding.path} lifts every limit from dailies.`, `Take it out. ${fix}`),
    ]
  return unlessAny(
    [!files.some(allowsStore) && failure('Sandboxed commands cannot write the store.', fix)],
    'It may write the store.',
  )
}
