// What a fixer's change may not do. They are checked here, since a prompt binds nobody.
import { join, relative, resolve } from 'node:path'
import { parseWritten } from '../../config/private-files.ts'
import { askGit, tryGit } from '../../project/git.ts'
import { isSecretFile } from '../../sessions/redact/secret-files.ts'
import type { Workspace } from '../review.ts'
import type { FileChange } from './merge.ts'
import { readSource, staysInside } from './tree.ts'

const SETTINGS =
  /(?:^|\/)(?:\.(?:git|githooks|husky|claude|claude-plugin|codex|agents|cursor|gemini)(?:\/|$)|(?:\.mcp\.json|\.cursorrules|\.gitmodules|\.gitattributes|(?:claude|agents)(?:\.\w+)?\.md|\.pre-commit-config\.ya?ml|\.?lefthook[\w.-]*|\.vscode\/(?:tasks|settings|mcp)\.json)$)/i

const DECIDES_WHAT_RUNS = [
  /(?:^|\/)\.(?:github|gitlab|gitea|forgejo|circleci|buildkite|woodpecker|ci|devcontainer|vscode|cargo|mvn|yarn|mise|config)\//i,
  /(?:^|\/)(?:buildSrc|gradle|mise-tasks|node_modules|ci)\//,
  /(?:^|\/)(?:(?:GNU)?makefile|\.?justfile|(?:task|rake|gem|pip|jenkins|docker|container|earth|proc)file)(?:\.[\w.]+)?$/i,
  /(?:^|\/)(?:package(?:-lock)?\.json|npm-shrinkwrap\.json|(?:deno|turbo|nx|lerna|composer|project)\.jsonc?|pnpm-[\w-]+\.yaml|\.pnpmfile\.cjs|bunfig\.toml)$/i,
  /(?:^|\/)(?:go\.(?:mod|sum|work)|cargo\.toml|build\.(?:rs|zig|sbt)|rust-toolchain[\w.]*|pom\.xml|mvnw|gradlew|gradle\.properties|mix\.exs|package\.swift|cmakelists\.txt|meson\.build)$/i,
  /(?:^|\/)(?:pyproject\.toml|setup\.(?:py|cfg)|(?:tox|pytest)\.ini|(?:conftest|noxfile|sitecustomize)\.py|requirements[\w.-]*\.txt|phpunit\.xml[\w.]*)$/i,
  /(?:^|\/)(?:\.?mise[\w.]*\.toml|\.tool-versions|\.rspec|\.gitignore|\.\w+rc(?:\.\w+)?|\.[\w-]+\.ya?ml|[\w-]*(?:pipelines?|compose)[\w.-]*\.ya?ml)$/i,
  /\.(?:mk|just|cmake|gradle(?:\.kts)?|lock|gemspec|[cf]sproj|(?:config|conf|workspace)\.[cm]?[jt]s)$/i,
]

export function isAgentOrGitSetting(path: string): boolean {
  return SETTINGS.test(path)
}

/** Where a stranger's words may have steered the fixer. */
export interface Fence {
  allowed: Set<string>
  /** Files that the test command or the scripts behind it name. */
  run: Set<string>
}

function filesNamedBy(folder: string, testCommand = ''): Set<string> {
  const { scripts } =
    parseWritten<{ scripts?: object } | null>(readSource(folder, 'package.json')?.text) ?? {}
  const testScripts = Object.entries(scripts ?? {}).filter(([name]) => /test|^(?:pre|post)/.test(name))
  const recipes = ['Makefile', 'justfile', 'mise.toml'].flatMap(
    (name) => readSource(folder, name)?.text.match(/(?<![\w./-])[\w./-]+\.(?:ba)?sh\b/g) ?? [],
  )
  const words = [testCommand, ...testScripts.flat(), ...recipes].join(' ').split(/[\s"'=;&|()]+/)
  return new Set(words.map((word) => word.replace(/^\.\//, '')))
}

export function fenceFor(workspace: Workspace, commented: readonly string[], testCommand?: string): Fence {
  const { folder, base, head } = workspace
  const reviewed = askGit(folder, ['diff-tree', '-r', '-z', '--name-only', base, head]).split('\0')
  return { allowed: new Set([...reviewed, ...commented]), run: filesNamedBy(folder, testCommand) }
}

export function isCommitted(folder: string, path: string, text: string): boolean {
  return tryGit(folder, ['cat-file', '--filters', `HEAD:${path}`]) === text
}

function isHook(folder: string, path: string): boolean {
  const hooks = tryGit(folder, ['config', '--path', 'core.hooksPath'])?.trim()
  return Boolean(hooks) && !relative(resolve(folder, hooks ?? ''), join(folder, path)).startsWith('..')
}

const markersIn = (text: string | null): number => text?.split('[REDACTED').length ?? 1

/** Words that follow the path. Undefined when the change may be applied. */
export function objectionTo(folder: string, change: FileChange, fence?: Fence): string | undefined {
  const { path, before, after } = change
  if (isAgentOrGitSetting(path) || isHook(folder, path))
    return 'is a hook, or a setting of git or of an agent'
  if (!staysInside(folder, path)) return 'lies behind a link or in another repository'
  if (isSecretFile(path)) return 'is a file for secrets'
  if (tryGit(folder, ['check-ignore', '--', `./${path}`]) !== undefined) return 'is ignored by git'
  if (fence && (fence.run.has(path) || DECIDES_WHAT_RUNS.some((pattern) => pattern.test(path))))
    return "decides what runs, which a pull request's comment may not change"
  if (fence && !fence.allowed.has(path)) return 'is outside the pull request'
  if (markersIn(after) > markersIn(before)) return 'would have had a secret replaced by its redaction'
  if (before?.trim() && !after?.trim() && !isCommitted(folder, path, before))
    return 'would have been wiped, and holds uncommitted work'
  return undefined
}
