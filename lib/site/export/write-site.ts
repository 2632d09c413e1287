// The same site that the watcher serves, written out for chosen posts.
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import {
  ALL_SCOPE,
  DEVLOG_OF,
  WAITING_SCOPE,
  type SearchCorpus,
  type SitePost,
} from '../../../schemas/site.ts'
import { searchTextOf } from '../../feed/filing.ts'
import type { Found } from '../../feed/search.ts'
import { readThreads, type Thread } from '../../feed/thread.ts'
import { overviewOf, ProjectOverview, scopesUnder } from '../overview.ts'
import { SHELL_FOLDER } from '../shell.ts'
import { dataScript, FIRST_CURSOR, pageOf, PAGE_POSTS } from '../site-data.ts'
import { sitePostOf } from '../site-post.ts'
import { anonymous } from './anonymous.ts'
import { MediaFiles, wrapAsScript } from './media-files.ts'
import { searchable } from '../../../schemas/search.ts'
import { seriesReader, versionFinder } from '../../feed/versions.ts'
import { behindOf } from '../devlog-data.ts'
import { exportIssues } from '../issue-data.ts'
import { seriesOf } from '../series-data.ts'

export const EXPORT_MARK = '<html data-export'

const POLICY =
  "default-src 'self' file: blob: data: 'unsafe-inline' 'wasm-unsafe-eval'; script-src 'self' file: blob: 'wasm-unsafe-eval'; object-src 'none'; base-uri 'none'"

function writeShell(folder: string): void {
  cpSync(SHELL_FOLDER, folder, { recursive: true })
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name)
    // Decoders, fonts and character maps are fetched. The page's own scripts and styles are not.
    if (entry.isFile() && entry.parentPath !== folder && !/\/assets\/[^/]+\.(?:js|css)$/.test(path))
      wrapAsScript(path)
  }
  const page = readFileSync(join(folder, 'index.html'), 'utf8')
  const policy = `<meta http-equiv="content-security-policy" content="${POLICY}">`
  writeFileSync(
    join(folder, 'index.html'),
    page.replace('<html', EXPORT_MARK).replace(/<meta charset[^>]*>/i, `$&${policy}`),
  )
}

/** Writes each scope's pages as they fill, so that a long history is never in memory at once. */
class Pages {
  private readonly filling = new Map<string, { cursor: string; posts: SitePost[] }>()
  private readonly write: (name: string, value: unknown) => void

  constructor(write: Pages['write']) {
    this.write = write
  }

  add(post: SitePost): void {
    for (const scope of post.scopes) {
      const open = this.filling.get(scope) ?? { cursor: FIRST_CURSOR, posts: [] }
      this.filling.set(scope, open)
      if (open.posts.push(post) <= PAGE_POSTS) continue
      const page = pageOf(open.posts)
      this.write(`feed/${scope}/${open.cursor}`, page)
      Object.assign(open, { cursor: page.next, posts: [post] })
    }
  }

  /** Each of these scopes gets a first page of posts and one of entries, even if empty. */
  finish(scopes: readonly string[]): void {
    for (const scope of scopes.flatMap((key) => [key, DEVLOG_OF + key]))
      if (!this.filling.has(scope)) this.filling.set(scope, { cursor: FIRST_CURSOR, posts: [] })
    for (const [scope, { cursor, posts }] of this.filling)
      this.write(`feed/${scope}/${cursor}`, pageOf(posts))
  }
}

/** Only what the export shows, so not the words of a note that was edited or withdrawn. */
function standingText(thread: Thread, { comments, questions }: SitePost): string {
  const said = [...comments, ...questions.flatMap(({ answer }) => answer ?? [])].map(({ text }) => text)
  return `${searchTextOf(thread.post)} ${searchable(said.join(' '))}`
}

/** `posts` are newest first. Gives the conversions that could not be made. */
export async function writeSite(
  folder: string,
  posts: readonly Found[],
  scrub: (text: string) => string,
): Promise<string[]> {
  const write = (name: string, value: unknown): void => {
    const path = join(folder, 'data', `${name}.js`)
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, dataScript(name, value))
  }
  writeShell(folder)
  const media = new MediaFiles(folder)
  const pages = new Pages(write)
  const corpus: SearchCorpus = []
  const overviews = new Map<string, ProjectOverview>()
  const finders = new Map(
    [...new Set(posts.map(({ index }) => index))].map((index) => [index, versionFinder(seriesReader(index))]),
  )
  const chosen = new Set(posts.map(({ id }) => id))
  const seriesWritten = new Set<string>()
  for (const { index, id } of posts) {
    for (const stored of readThreads(index, [id])) {
      const thread = anonymous(stored, scrub)
      await media.write(thread)
      const post = sitePostOf(thread, media, finders.get(index) ?? versionFinder(seriesReader(index)))
      if (post.devlog)
        post.behind = behindOf(stored, (other) =>
          chosen.has(other.post.id) ? anonymous(other, scrub) : undefined,
        )
      write(`post/${id}`, post)
      pages.add(post)
      for (const series of post.items.flatMap((item) => item.series ?? [])) {
        const name = `series/${index.project}/${series}`
        if (!seriesWritten.has(name))
          write(
            name,
            seriesOf(
              index,
              series,
              media,
              (other) => chosen.has(other),
              (other) => anonymous(other, scrub),
            ),
          )
        seriesWritten.add(name)
      }
      corpus.push({
        id,
        scopes: post.scopes,
        text: standingText(thread, post),
      })
      overviews.set(index.project, (overviews.get(index.project) ?? new ProjectOverview()).add(thread))
    }
  }
  const nodes = [...overviews.values()].flatMap((overview) => overview.nodes())
  const scopes = new Map(scopesUnder(nodes))
  pages.finish([ALL_SCOPE, WAITING_SCOPE, ...scopes.keys()])
  write('corpus', corpus)
  for (const index of finders.keys())
    for (const project of overviews.get(index.project)?.nodes() ?? [])
      exportIssues(index, project, scrub, write)
  write('overview', overviewOf(nodes))
  for (const [key, detail] of scopes) write(`scope/${key}`, detail())
  return media.problems
}
