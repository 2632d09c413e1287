// What has become of the folder that this process was started from.
import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { installRoot } from './paths.ts'
import { listFolder, readText } from './private-files.ts'

/** The client copies each version of a plugin to a folder of its own in here. Undefined for any other install. */
export const PLUGIN_VERSIONS: string | undefined = /\/plugins\/cache\/[^/]+\/dailies\/[^/]+$/.test(
  installRoot,
)
  ? dirname(installRoot)
  : undefined

/** The client leaves a version that is replaced or uninstalled where it is for some days, with this file in it. */
export const ORPHAN_MARK = '.orphaned_at'

export type InstallChange = 'rebuilt' | 'removed'

/** Differs between builds, since it names the bundle by its hash. Undefined once Dailies is uninstalled. */
function currentBuild(): string | undefined {
  const folder = PLUGIN_VERSIONS
  if (folder && listFolder(folder).every((version) => existsSync(join(folder, version, ORPHAN_MARK))))
    return undefined
  return readText(join(installRoot, 'dist/dailies.cjs'))
}

/** Gives a function that tells what has happened to the install since this call. */
export function followInstall(): () => InstallChange | undefined {
  const first = currentBuild()
  return () => {
    const build = currentBuild()
    if (build === first) return undefined
    return build === undefined ? 'removed' : 'rebuilt'
  }
}
