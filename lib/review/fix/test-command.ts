// Which command runs a project's tests.
import { existsSync, readdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { tolerating } from '../../config/errors.ts'
import { onPath } from '../../config/on-path.ts'
import { parseWritten, readOrCreate } from '../../config/private-files.ts'
import { quote } from '../../shell/quote.ts'
import type { Review } from '../review.ts'
import { readSource } from './tree.ts'

const LOCKFILES = { 'pnpm-lock.yaml': 'pnpm', 'yarn.lock': 'yarn', 'bun.lock': 'bun', 'bun.lockb': 'bun' }

function detectTestCommand(folder: string): string | undefined {
  const has = (...names: string[]): boolean => names.some((name) => existsSync(join(folder, name)))
  const says = (pattern: RegExp, ...names: string[]): boolean =>
    names.some((name) => pattern.test(readSource(folder, name)?.text ?? ''))
  const lists = (pattern: RegExp, ...names: string[]): boolean =>
    names.some((name) =>
      tolerating(['ENOENT', 'ENOTDIR'], () => readdirSync(join(folder, name)))?.some((file) =>
        pattern.test(file),
      ),
    )

  function script(): string | undefined {
    type Manifest = { scripts?: { test?: unknown }; packageManager?: unknown } | null
    const { scripts, packageManager } = parseWritten<Manifest>(readSource(folder, 'package.json')?.text) ?? {}
    if (typeof scripts?.test !== 'string' || scripts.test.includes('no test specified')) return undefined
    const named = /^(?:npm|pnpm|yarn|bun)(?=@)/.exec(String(packageManager))?.[0]
    const manager = named ?? Object.entries(LOCKFILES).find(([name]) => has(name))?.[1] ?? 'npm'
    // `bun test` is its own runner, and not the script.
    return manager === 'bun' ? 'bun run test' : `${manager} test`
  }

  function python(): string | undefined {
    const usesPytest =
      has('pytest.ini', 'conftest.py') ||
      says(/pytest/, 'pyproject.toml', 'setup.cfg', 'tox.ini') ||
      lists(/^test_.*\.py$|_test\.py$/, '.', 'test', 'tests')
    if (!usesPytest) return undefined
    if (has('uv.lock')) return 'uv run pytest'
    if (has('poetry.lock')) return 'poetry run pytest'
    return has('.venv/bin/python') ? '.venv/bin/python -m pytest' : 'python3 -m pytest'
  }

  // A task that the project wrote knows more than a language's default.
  const candidates = [
    onPath('mise') && says(/^\[tasks\.["']?test["']?\]/m, 'mise.toml', '.mise.toml') && 'mise run test',
    onPath('just') && says(/^@?test(?: [^:\n]*)?:(?!=)/m, 'justfile', 'Justfile', '.justfile') && 'just test',
    script(),
    says(/^test\s*:(?!=)/m, 'GNUmakefile', 'Makefile', 'makefile') && 'make test',
    has('go.mod') && 'go test ./...',
    has('Cargo.toml') && 'cargo test',
    python(),
    has('pom.xml') && `${has('mvnw') ? './mvnw' : 'mvn'} -B test`,
    lists(/^(?:build|settings)\.gradle(?:\.kts)?$/, '.') && `${has('gradlew') ? './gradlew' : 'gradle'} test`,
    has('mix.exs') && 'mix test',
    has('.rspec') && 'bundle exec rspec',
    has('Package.swift') && 'swift test',
    has('deno.json', 'deno.jsonc') && 'deno test',
    lists(/\.(?:slnx?|[cf]sproj)$/, '.') && 'dotnet test',
  ]
  return candidates.find(Boolean) || undefined
}

/** In a repository of several packages, the top may have no tests of its own. */
export function testCommandFor(folder: string, subfolder = ''): string | undefined {
  let command = detectTestCommand(folder)
  for (let at = subfolder; !command && at && at !== '.'; at = dirname(at)) {
    const own = detectTestCommand(join(folder, at))
    command = own && `cd ${quote(`./${at}`)} && ${own}`
  }
  return command
}

/** Settled at the first asking, which comes before any fix. */
export function testCommandOf({ options, folder, workspace }: Review): string | undefined {
  const detected = readOrCreate(
    join(folder, 'test-command'),
    () => testCommandFor(workspace.folder, workspace.subfolder) ?? '',
  )
  return options.testCommand ?? (detected || undefined)
}
