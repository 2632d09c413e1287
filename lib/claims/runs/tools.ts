// The tools that are known by name: what each checks, who reads its output, and how its arguments narrow it.
import type { ClaimKind } from '../../../schemas/claims.ts'
import { goCompiler, goTest, gotestsum } from './readers/go.ts'
import { bunTest, jest, mocha, nodeTest, playwright, vitest } from './readers/javascript.ts'
import { dotnetBuild, dotnetTest, gradleBuild, gradleTest, mavenBuild, mavenTest } from './readers/managed.ts'
import type { Reader } from './readers/reader.ts'
import { cargoCompiler, cargoTest, nextest } from './readers/rust.ts'
import { pytest, rspec, unittest } from './readers/scripting.ts'
import * as checkers from './readers/static.ts'

/** Lists of flags, apart by spaces. */
export interface Syntax {
  /** Their values pick tests by name. */
  names?: string
  /** Their values are files or packages. */
  paths?: string
  /** They take some other value. */
  valued?: string
  /** They narrow the run by themselves. */
  narrowing?: string
  /** Without this, operands are paths. */
  operands?: 'names' | 'goals'
}

export interface Tool extends Syntax {
  /** The words that start it. */
  name: string
  kind: ClaimKind
  reader?: Reader
  /** It is this check only if its arguments match. */
  when?: RegExp
  /** Its output looks like another tool's, so it is read only where it is known to have run. */
  isAmbiguous?: boolean
  /** Its output holds one of these, apart by `|`. A look for them spares compiling every reader's patterns. */
  marks?: string
}

const GO: Syntax = {
  names: '-run -test.run -skip',
  narrowing: '-short',
  valued:
    '-count -timeout -p -parallel -o -bench -benchtime -coverprofile -coverpkg -covermode -cpu -ldflags -gcflags -mod -fuzz -fuzztime --format -f --junitfile --jsonfile',
}
const CARGO: Syntax = {
  operands: 'names',
  names: '--skip -E',
  paths: '-p --package --test --bin --example --manifest-path',
  narrowing: '--lib --doc --bins --ignored',
  valued:
    '--features -F --target -j --jobs --profile --test-threads --retries --color --message-format --exclude -D -W -A',
}
const MAVEN: Syntax = { operands: 'goals', names: '-Dtest -Dit.test -Dgroups', paths: '-pl --projects -f' }
const GRADLE: Syntax = { operands: 'goals', names: '--tests', paths: '-p', valued: '-x' }
const DOTNET: Syntax = { names: '--filter', valued: '-c --configuration -v --verbosity -l --logger -f -o -r' }
const JEST: Syntax = {
  names: '-t --testNamePattern --shard',
  paths: '--testPathPattern --testPathPatterns --project --selectProjects',
  narrowing: '-o --onlyChanged --onlyFailures --changed --changedSince --findRelatedTests',
  valued:
    '-c --config --reporter --reporters --maxWorkers -w --testTimeout --pool --retry --env --environment',
}
const PYTEST: Syntax = {
  names: '-k -m --deselect --ignore',
  narrowing: '--lf --last-failed --sw',
  valued:
    '-n -p -c -o -W --tb --maxfail --cov --cov-report --reruns --timeout --rootdir --junitxml --durations --color',
}
const LINT: Syntax = {
  valued:
    '-c --config -f --format --ext --max-warnings --timeout --select --ignore --output-format -s -S -e --rcfile --config-file --python-version --new-from-rev --color',
  names: '--enable-only --only',
}
const TSC: Syntax = {
  paths: '-p --project',
  valued: '--target -t --module -m --lib --outDir --moduleResolution --jsx --types',
}
const CHECK_ONLY = /(?:^| )(?:--check|-c)(?: |$)/

/** A command is every tool that it matches, one of each kind. */
export const TOOLS: readonly Tool[] = [
  { name: 'go test', kind: 'build', when: /(?:^| )-c(?: |$)/, reader: goCompiler, isAmbiguous: true, ...GO },
  {
    name: 'go test',
    kind: 'tests',
    when: /^(?!(?:.* )?-(?:c|list)(?:[ =]|$))/,
    reader: goTest,
    marks: '.go:|ok |ok\t|FAIL|--- |"Action"|[no test',
    ...GO,
  },
  { name: 'gotestsum', kind: 'tests', reader: gotestsum, marks: 'DONE ', ...GO },
  { name: 'go build', kind: 'build', reader: goCompiler, ...GO },
  { name: 'go vet', kind: 'lint', reader: goCompiler, isAmbiguous: true, ...GO },
  { name: 'staticcheck', kind: 'lint', reader: goCompiler, isAmbiguous: true, ...GO },
  { name: 'golangci-lint run', kind: 'lint', reader: checkers.golangciLint, ...LINT },
  {
    name: 'node',
    kind: 'tests',
    when: /(?:^| )--test(?: |$)/,
    reader: nodeTest,
    marks: '# |ℹ| - |✔|✖',
    names: '--test-name-pattern --test-skip-pattern --test-shard',
    narrowing: '--test-only',
    valued:
      '--import --loader -r --require --test-reporter --test-reporter-destination --test-concurrency --test-timeout',
  },
  { name: 'jest', kind: 'tests', reader: jest, marks: 'Test|PASS|FAIL|✓|✕|No tests', ...JEST },
  {
    name: 'vitest',
    kind: 'tests',
    when: /^(?!list|bench|init)/,
    reader: vitest,
    marks: 'Test|FAIL|✓|No test',
    ...JEST,
  },
  {
    name: 'mocha',
    kind: 'tests',
    reader: mocha,
    marks: 'passing|failing|✔',
    names: '-g --grep -f --fgrep',
    valued: '-r --require -R --reporter -t --timeout --config --retries',
  },
  {
    name: 'playwright test',
    kind: 'tests',
    reader: playwright,
    marks: 'passed (|›|No tests',
    names: '-g --grep --grep-invert --project --shard',
    narrowing: '--last-failed --only-changed',
    valued: '-c --config --reporter -j --workers --retries --timeout --repeat-each --trace',
  },
  { name: 'bun test', kind: 'tests', reader: bunTest, marks: ' pass|fail', ...JEST },
  { name: 'pytest', kind: 'tests', reader: pytest, marks: ' in |::|FAILED|ERROR', ...PYTEST },
  {
    name: 'unittest',
    kind: 'tests',
    reader: unittest,
    marks: 'Ran |FAIL|ERROR| ... ',
    names: '-k -p',
    paths: '-s',
    valued: '-t',
  },
  {
    name: 'manage.py test',
    kind: 'tests',
    reader: unittest,
    marks: 'Ran |FAIL|ERROR| ... ',
    names: '-k --tag',
    valued: '-v --settings',
  },
  {
    name: 'rspec',
    kind: 'tests',
    reader: rspec,
    marks: ' failure|rspec ',
    names: '-e --example -t --tag',
    narrowing: '--only-failures',
    valued: '-f --format -r --require --seed -I',
  },
  { name: 'rails test', kind: 'tests', reader: rspec, marks: ' failure|rspec ', names: '-n --name' },
  { name: 'cargo test', kind: 'build', when: /--no-run/, reader: cargoCompiler, ...CARGO },
  {
    name: 'cargo test',
    kind: 'tests',
    when: /^(?!.*--no-run)/,
    reader: cargoTest,
    marks: 'test result|test failed| ... |error',
    ...CARGO,
  },
  { name: 'cargo nextest run', kind: 'tests', reader: nextest, marks: 'Summary [|PASS [|FAIL [', ...CARGO },
  { name: 'cargo build', kind: 'build', reader: cargoCompiler, ...CARGO },
  { name: 'cargo check', kind: 'build', reader: cargoCompiler, ...CARGO },
  { name: 'cargo check', kind: 'types', reader: cargoCompiler, isAmbiguous: true, ...CARGO },
  { name: 'cargo clippy', kind: 'lint', reader: cargoCompiler, isAmbiguous: true, ...CARGO },
  {
    name: 'mvn',
    kind: 'tests',
    when: /^(?!.*-D(?:skipTests|maven\.test\.skip)(?!=false))(?:.* )?(?:test|verify|package|install)(?: |$)/,
    reader: mavenTest,
    marks: 'Tests run|[ERROR]|BUILD ',
    ...MAVEN,
  },
  {
    name: 'mvn',
    kind: 'build',
    when: /(?:^| )(?:compile|test-compile|verify|package|install)(?: |$)/,
    reader: mavenBuild,
    ...MAVEN,
  },
  {
    name: 'mvn',
    kind: 'lint',
    when: /\b(?:checkstyle|spotless|pmd|spotbugs):check\b/,
    reader: mavenBuild,
    isAmbiguous: true,
    ...MAVEN,
  },
  {
    name: 'gradle',
    kind: 'tests',
    when: /^(?!.*-x test)(?:.*[ :])?(?:test\w*|(?!compile)\w+Test|check|build)(?: |$)/,
    reader: gradleTest,
    isAmbiguous: true,
    ...GRADLE,
  },
  {
    name: 'gradle',
    kind: 'build',
    when: /(?:^|[ :])(?:build|assemble\w*|compile\w+|classes|jar)(?: |$)/,
    reader: gradleBuild,
    ...GRADLE,
  },
  {
    name: 'gradle',
    kind: 'lint',
    when: /(?:^|[ :])(?:lint\w*|ktlintCheck|detekt|spotlessCheck|checkstyle\w+)(?: |$)/,
    reader: gradleBuild,
    isAmbiguous: true,
    ...GRADLE,
  },
  {
    name: 'dotnet test',
    kind: 'tests',
    reader: dotnetTest,
    marks: 'Passed|Failed|Test |No test|: error ',
    ...DOTNET,
  },
  { name: 'dotnet build', kind: 'build', reader: dotnetBuild, ...DOTNET },
  { name: 'tsc', kind: 'types', reader: checkers.tsc, ...TSC },
  {
    name: 'tsc',
    kind: 'build',
    when: /(?:^| )(?:-b|--build|--outDir)\b(?!.*--noEmit)/,
    reader: checkers.tsc,
    ...TSC,
  },
  { name: 'mypy', kind: 'types', reader: checkers.mypy, ...LINT, paths: '-p -m' },
  { name: 'pyright', kind: 'types', reader: checkers.pyright, ...LINT, paths: '-p' },
  { name: 'eslint', kind: 'lint', reader: checkers.eslint, ...LINT },
  { name: 'next lint', kind: 'lint', reader: checkers.eslint, ...LINT },
  { name: 'oxlint', kind: 'lint', reader: checkers.oxlint, ...LINT },
  { name: 'biome', kind: 'lint', when: /^(?:check|lint|ci)\b/, reader: checkers.biome, ...LINT },
  { name: 'ruff', kind: 'lint', when: /^check\b|^format .*--check/, reader: checkers.ruff, ...LINT },
  { name: 'flake8', kind: 'lint', reader: checkers.flake8, ...LINT },
  { name: 'pylint', kind: 'lint', reader: checkers.pylint, ...LINT },
  { name: 'rubocop', kind: 'lint', reader: checkers.rubocop, ...LINT },
  { name: 'shellcheck', kind: 'lint', reader: checkers.shellcheck, ...LINT },
  { name: 'prettier', kind: 'lint', when: CHECK_ONLY, reader: checkers.prettier, valued: '--config' },
  { name: 'oxfmt', kind: 'lint', when: /--check/, reader: checkers.prettier, ...LINT },
  { name: 'vite build', kind: 'build', reader: checkers.vite, operands: 'goals' },
  { name: 'webpack', kind: 'build', when: /^(?!serve|watch)/, reader: checkers.webpack, operands: 'goals' },
  { name: 'next build', kind: 'build', reader: checkers.next, operands: 'goals' },
  { name: 'cmake --build', kind: 'build', reader: checkers.cCompiler, operands: 'goals' },
]

/** For a script, whose runner is not known. */
export const ANY_SYNTAX: Syntax = {
  names: '-run -skip -k -t -g --grep --testNamePattern --test-name-pattern --tests --filter',
  paths: JEST.paths,
  narrowing: `${JEST.narrowing} ${PYTEST.narrowing} -short`,
  valued: `${GO.valued} ${JEST.valued} --max-warnings`,
}
