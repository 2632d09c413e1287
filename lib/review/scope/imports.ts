// Which of the repository's files a source file imports. It reads by pattern, so it is a guide and no proof.
import { basename, dirname, extname, join } from 'node:path'
import type { Files } from './files.ts'
import { foldersAbove } from './tree.ts'

const DEEPEST_NAME = 16

function captures(text: string, pattern: RegExp): string[][] {
  return Array.from(text.matchAll(pattern), (match) => match.slice(1).map((group) => group ?? ''))
}

/** The first word of each item in `a, b as c`. */
function itemsOf(list: string): string[] {
  return list.split(',').flatMap((item) => /\w[\w.:]*/.exec(item)?.[0] ?? [])
}

/** `a/b/c`, then `a/b`, then `a`: the last names may be things inside the file. */
function shortening(parts: readonly string[], shortest = 1): string[] {
  if (parts.length > DEEPEST_NAME) return []
  return parts
    .map((_, dropped) => parts.slice(0, parts.length - dropped))
    .filter(({ length }) => length >= shortest)
    .map((kept) => kept.join('/'))
}

type Resolver = (text: string, from: string, files: Files) => string[]

const SCRIPT_ENDINGS = ['.ts', '.tsx', '.js', '.jsx', '.mts', '.cts', '.mjs', '.cjs', '.vue', '.svelte']

const script: Resolver = (text, from, files) =>
  captures(text, /\b(?:from|import|require)\s{0,9}\(?\s{0,9}['"]([^'"\n?]{1,300})/g).flatMap(
    ([name = '']) => {
      const spellings = (path: string): string[] => [
        path,
        ...SCRIPT_ENDINGS.map((ending) => path.replace(/\.[cm]?jsx?$/, '') + ending),
        ...SCRIPT_ENDINGS.map((ending) => join(path, `index${ending}`)),
      ]
      if (name.startsWith('.')) return files.first(spellings(join(dirname(from), name)))
      // The usual aliases stand for a package's top, or its `src`.
      const aliased = name.replace(/^[@~]\/|^[#$]/, '')
      if (aliased === name && !/^\w+\//.test(name)) return []
      const tops = foldersAbove(from).flatMap((folder) => [join(folder, 'src'), folder])
      return files.first(tops.flatMap((top) => spellings(join(top, aliased))))
    },
  )

const python: Resolver = (text, from, files) => {
  const resolve = (dots: string, module: string): string[] => {
    const tops = dots
      ? [join(dirname(from), '../'.repeat(dots.length - 1))]
      : foldersAbove(from).flatMap((folder) => [folder, join(folder, 'src')])
    const parts = module.split('.').filter(Boolean)
    const paths = [...shortening(parts), ...(dots ? ['.'] : [])].flatMap((path) =>
      tops.map((top) => join(top, path)),
    )
    return files.first(paths.flatMap((path) => [`${path}.py`, join(path, '__init__.py')]))
  }
  return [
    ...captures(text, /^[ \t]*import (.+)/gm).flatMap(([list = '']) =>
      itemsOf(list).flatMap((name) => resolve('', name)),
    ),
    ...captures(text, /^[ \t]*from (\.*)(\w[\w.]*)? import (\([^)]{0,4000}|.+)/gm).flatMap(
      ([dots = '', module, list = '']) =>
        (list.startsWith('*') ? [''] : itemsOf(list)).flatMap((name) => resolve(dots, `${module}.${name}`)),
    ),
  ]
}

const go: Resolver = (text, _from, files) => {
  const blocks = captures(text, /^import\s{0,9}(\([^)]{0,9000}|.+)/gm).join('\n')
  return captures(blocks, /"([^"\n]+)"/g).flatMap(([name = '']) =>
    files.named('go.mod').flatMap((manifest) => {
      const module = /^module\s+"?([^\s"]+)/m.exec(files.read(manifest))?.[1]
      if (!module || !`${name}/`.startsWith(`${module}/`)) return []
      const folder = join(dirname(manifest), name.slice(module.length))
      return files.inFolder(folder).filter((path) => /(?<!_test)\.go$/.test(path))
    }),
  )
}

const rust: Resolver = (text, from, files) => {
  const own = /^(?:mod|lib|main)\.rs$/.test(basename(from)) ? dirname(from) : from.slice(0, -'.rs'.length)
  const manifest = files.first(foldersAbove(from).map((folder) => join(folder, 'Cargo.toml')))[0]
  const crateNamed = (name: string): string | undefined =>
    files
      .named('Cargo.toml')
      .find((path) => /^name\s*=\s*"(.+)"/m.exec(files.read(path))?.[1]?.replaceAll('-', '_') === name)
  const resolve = (use: string): string[] => {
    const [start = '', ...rest] = use.split('::').filter(Boolean)
    const crate = start === 'crate' ? (manifest ?? '.') : crateNamed(start)
    const top = crate ? join(dirname(crate), 'src') : own
    const parts = (crate ? rest : [start, ...rest]).map((part) =>
      part === 'super' ? '..' : part === 'self' ? '.' : part,
    )
    const paths = shortening(parts).map((path) => join(top, path))
    return files.first([
      ...paths.flatMap((path) => [`${path}.rs`, `${path}/mod.rs`]),
      ...(crate ? [`${top}/lib.rs`] : []),
    ])
  }
  return captures(
    text,
    /^[ \t]*(?:pub(?:\(\w+\))? )?(?:mod|use) ([\w:]+)(?:\{([^;]{0,4000}))?(?=[; *])/gm,
  ).flatMap(([path = '', list]) => (list ? itemsOf(list) : ['']).flatMap((item) => resolve(path + item)))
}

const ruby: Resolver = (text, from, files) =>
  captures(text, /\brequire(_relative)?[ (]{1,3}['"]([^'"\n]{1,300})/g).flatMap(([isRelative, name = '']) => {
    const path = `${name.replace(/\.rb$/, '')}.rb`
    if (isRelative) return files.first([join(dirname(from), path)])
    return files.first(
      foldersAbove(from).flatMap((folder) =>
        ['lib', 'app', 'spec', 'test'].map((top) => join(folder, top, path)),
      ),
    )
  })

const jvm: Resolver = (text, from, files) => {
  const imported = captures(text, /^import (?:static )?([\w.]+)/gm).flatMap(([name = '']) => {
    const parts = name.split('.').filter(Boolean)
    const file = files.endingIn(
      shortening(parts, 2).flatMap((path) => [`${path}.java`, `${path}.kt`]),
      from,
    )
    return file.length === 0 && name.endsWith('.')
      ? mentioned(text, files.under(`/${parts.join('/')}/`))
      : file
  })
  return [...imported, ...mentioned(text, files.inFolder(dirname(from)))]
}

/** Where a module's files see each other with no import, a type's name is taken for its file's. */
function mentioned(text: string, paths: readonly string[]): string[] {
  const types = new Set(text.match(/\b[A-Z]\w*/g))
  return paths.filter((path) => /\.(?:java|kt|swift)$/.test(path) && types.has(basename(path, extname(path))))
}

const swift: Resolver = (text, from, files) =>
  [...new Set(text.match(/\b[A-Z]\w*/g))].flatMap((type) => files.endingIn([`${type}.swift`], from))

const elixir: Resolver = (text, from, files) =>
  captures(text, /\b([A-Z]\w*(?:\.[A-Z]\w*)*)(?:\.\{([^}]{0,2000}))?/g).flatMap(([module = '', list]) =>
    (list ? itemsOf(list).map((item) => `${module}.${item}`) : [module]).flatMap((name) => {
      const path = name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, '_').toLowerCase()
      return files.endingIn([`lib/${path.replaceAll('.', '/')}.ex`], from)
    }),
  )

const c: Resolver = (text, from, files) =>
  captures(text, /^[ \t]*#[ \t]*(?:include|import)[ \t]*(["<])([^">\n]+)/gm).flatMap(
    ([opening, name = '']) => {
      const beside = opening === '"' ? files.first([join(dirname(from), name)]) : []
      return beside.length > 0 ? beside : files.endingIn([opening === '"' ? name : `include/${name}`], from)
    },
  )

const LANGUAGES: [RegExp, Resolver][] = [
  [/\.(?:[cm]?[jt]sx?|vue|svelte)$/, script],
  [/\.pyi?$/, python],
  [/\.go$/, go],
  [/\.rs$/, rust],
  [/\.(?:rb|rake)$/, ruby],
  [/\.(?:java|kts?)$/, jvm],
  [/\.swift$/, swift],
  [/\.exs?$/, elixir],
  [/\.(?:[ch](?:pp|xx)?|cc|hh|mm?)$/, c],
]

/** The same for files that can import each other. */
export function resolverOf(path: string): Resolver | undefined {
  return LANGUAGES.find(([ending]) => ending.test(path))?.[1]
}

export function importsOf(path: string, text: string, files: Files): string[] {
  return [...new Set(resolverOf(path)?.(text, path, files))].filter((imported) => imported !== path)
}
