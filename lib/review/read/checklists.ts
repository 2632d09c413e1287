// What each stack's reviewer looks for: mistakes that its compiler and its usual linter let through.
import type { Stack } from './stacks.ts'

interface Checklist {
  title: string
  /** Its points apply too. */
  buildsOn?: Stack
  points: string[]
}

const CHECKLISTS: Record<Stack, Checklist> = {
  typescript: {
    title: 'TypeScript and JavaScript',
    points: [
      'A promise that nobody awaits or catches; an async callback given to forEach or filter.',
      'State that is read before an await and written after it, while another caller may run.',
      '`||` or a truth test where 0, "" or false is a valid value.',
      '`as`, `!` or `any` on data from outside that nothing has checked.',
      'sort, reverse or splice on an array that the caller still uses; numbers sorted as strings.',
      'Input that reaches innerHTML, a shell line, a path, a RegExp or the key of a plain object.',
      'A timer, listener, stream or child process that outlives a failure.',
    ],
  },
  react: {
    title: 'React (with another JSX library, go by its own rules of reactivity)',
    buildsOn: 'typescript',
    points: [
      'A hook that is called under a condition, in a loop or after an early return.',
      'An effect or callback with stale values, or with a dependency that is new at each render.',
      'An effect without its clean-up; a slow response that overwrites a newer one.',
      'State that is changed in place, or copied from props and never brought up to date.',
      'An index as the key of a list that changes order; a component defined inside another.',
      'Server and client renders that differ; a server action or loader that does not check who calls.',
      'A control without a name, or one that the keyboard cannot reach.',
    ],
  },
  python: {
    title: 'Python',
    points: [
      'A mutable default argument or class attribute; a closure over a loop variable.',
      'An `except` that is too wide, or that hides the failure from the caller.',
      'A blocking call inside `async def`; a coroutine never awaited; a task that nothing holds.',
      'A file, lock or database session that stays open when an exception passes.',
      'A truth test where 0 or an empty value differs from None; an iterator used twice.',
      'Input in an SQL f-string, `shell=True`, pickle, eval or yaml.load.',
      'Naive and aware datetimes mixed; an ORM query for each row; a route without its permission check.',
    ],
  },
  go: {
    title: 'Go',
    points: [
      'An error that is dropped, shadowed by `:=`, or wrapped without %w where callers use errors.Is.',
      'A goroutine with no way to end; a context not passed on, or its cancel never called.',
      'A map, slice or field shared without a lock; a copied mutex; WaitGroup.Add inside the goroutine.',
      'A channel closed twice or by its receiver; a send that nobody will take.',
      'A body, rows or file left open; `defer` in a loop; rows.Err or a writer’s Close unchecked.',
      'A write to a nil map; a nil pointer inside an interface; append to a shared backing array.',
    ],
  },
  rust: {
    title: 'Rust',
    points: [
      'unwrap, expect, an index or a str slice that outside input can make panic.',
      '`unsafe` whose conditions safe callers can break; an unearned Send or Sync.',
      'A lock guard held across `.await`; blocking work on the executor; locks taken in two orders.',
      'A future in `select!` or a timeout that loses data when it is dropped.',
      '`as` that cuts a number short; arithmetic that wraps in a release build.',
      'A Result thrown away by `let _` or `.ok()`; a guard bound to `_`; a BufWriter never flushed.',
    ],
  },
  elixir: {
    title: 'Elixir and Phoenix',
    points: [
      'An {:error, _} that no clause of a case or `with` takes, or that is ignored.',
      'Atoms made from input; `raw` on input; a changeset that casts fields the user must not set.',
      'Slow work in a GenServer callback; a call to itself; a process outside any supervisor.',
      'A LiveView event that trusts its parameters or skips authorisation; a subscription before connected?.',
      'Writes that belong in one transaction; a missing preload; uniqueness with no index behind it.',
      'Dates compared with < or >; a run-time setting read at compile time.',
    ],
  },
  swift: {
    title: 'Swift and iOS',
    points: [
      '`!`, `try!`, `as!` or an index on a value that can be missing.',
      'A stored closure, delegate or timer that holds self strongly.',
      'Interface state changed off the main actor; slow work on it.',
      'Actor state trusted across an await; a Task never cancelled; a continuation not resumed exactly once.',
      'A SwiftUI view that makes its own @ObservedObject; unstable ids in ForEach; effects in `body`.',
      'A secret in UserDefaults; a permission without its usage text; a stored model changed with no migration.',
    ],
  },
  java: {
    title: 'Java and Kotlin',
    points: [
      'Null reaching unboxing, Optional.get, `!!`, lateinit or a platform type.',
      '`==` on Java strings or boxed numbers; equals without hashCode; a key that changes in its map.',
      'A stream, connection or executor that is not closed on every path.',
      'Mutable state in a shared bean; a check and then an act on a concurrent collection.',
      'A swallowed InterruptedException or CancellationException; blocking in a coroutine; GlobalScope.',
      '@Transactional called from its own class; lazy loading in a loop or after the session.',
      'Input joined into a query, deserialised, or parsed as XML with external entities on.',
    ],
  },
  ruby: {
    title: 'Ruby and Rails',
    points: [
      'nil from find_by, first or a bang method such as gsub!, used as a value.',
      'A save or update whose false is ignored; update_all or update_column skipping needed validation.',
      'A record looked up outside the current user’s scope; parameters permitted too widely.',
      'Input in an SQL string, html_safe, send, constantize or backticks; ^ and $ for \\A and \\z.',
      'A query for each row; a job queued before its commit, or unsafe to run twice.',
      '`||=` caching false or nil; a shared default in Hash.new; `rescue Exception`.',
    ],
  },
  csharp: {
    title: 'C# and .NET',
    points: [
      '`async void`; .Result or .Wait(); a task not awaited; a CancellationToken not passed on.',
      'An IDisposable not disposed; an HttpClient for each call; an event handler never removed.',
      'A scoped service held by a singleton; one DbContext used by two tasks.',
      'A LINQ query that runs twice, after its context is gone, or in memory over a whole table.',
      '`!` on what can be null; `throw ex`; parsing or comparing that depends on the culture.',
      'Input in FromSqlRaw or Html.Raw; an endpoint without authorisation; an entity bound from a request.',
    ],
  },
  cpp: {
    title: 'C and C++',
    points: [
      'A read or write past a buffer; a missing terminator; a length taken from input on trust.',
      'A pointer, reference, view or iterator that outlives its object, or a growth of its container.',
      'A leak or a second free on an error path; an owning class with default copying.',
      'Signed overflow; signed mixed with unsigned; a size that wraps before it is allocated.',
      'A value read before it is set, or after a move; an ignored result or short read.',
      'Shared data without a lock or an atomic; a wait that does not test its condition again.',
    ],
  },
  sql: {
    title: 'SQL',
    points: [
      'An UPDATE or DELETE that takes more rows than is meant.',
      'NULL in `=`, `<>` or NOT IN; a WHERE that turns an outer join into an inner one.',
      'A join that repeats rows under SUM or COUNT; LIMIT without a full ORDER BY.',
      'A migration that locks a large table, loses data, or breaks the code that is still deployed.',
      'NOT NULL or UNIQUE added over rows that break it; a new filter or foreign key with no index.',
      'A read and then a write with no lock or constraint; money as a float; time with no zone.',
    ],
  },
  shell: {
    title: 'Shell and CI',
    points: [
      'An unquoted expansion; a name that starts with a dash; rm or cd on a variable that may be empty.',
      'A failure hidden by a pipe, `local x=$(…)`, `|| true` or continue-on-error.',
      'Bash syntax under /bin/sh; a flag that only GNU tools have, where macOS matters.',
      'A guessable temporary file; no trap to clean up; a download that is run unchecked.',
      'A title, branch name or comment expanded inside `run:`; a fork’s code run with secrets.',
      'A token with more rights than the job needs; a secret in a log or an image layer; a stale cache key.',
    ],
  },
  general: {
    title: 'Any language, settings and documents',
    points: [
      'A reversed condition or a bound that is off by one; the empty, first and last cases.',
      'A failure that is swallowed, or that leaves work half done.',
      'Input that reaches a query, a command, a path or a page unchecked; a committed secret.',
      'A renamed or removed name, setting or field that something still uses.',
      'A setting with the wrong type, unit or default; stored data that can no longer be read.',
      'A document whose commands or statements the code contradicts.',
    ],
  },
}

export function checklistFor(stacks: readonly Stack[]): string {
  const all = new Set(stacks.flatMap((stack) => [stack, CHECKLISTS[stack].buildsOn ?? stack]))
  return Array.from(all, (stack) => {
    const { title, points } = CHECKLISTS[stack]
    return [`Checklist: ${title}`, ...points.map((point) => `- ${point}`)].join('\n')
  }).join('\n\n')
}
