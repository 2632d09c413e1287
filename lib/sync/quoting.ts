// Finds what else holds some posts: transcript parts that quote them, edits with their files' bytes, and reels.
import { LIMITS } from '../../schemas/limits.ts'
import type { SideFile } from '../../schemas/records.ts'
import { addTo } from '../config/collections.ts'
import { contentOf, SIZES, type SizeRow } from '../feed/history-rows.ts'
import { filesOfItem, itemsBeside } from '../feed/item-files.ts'
import { openAllFeeds } from '../feed/queries.ts'
import { typeOfName } from '../media/kinds.ts'
import { keptHashesOf } from '../sessions/capture/content.ts'
import { ALL_EDITS, editsHolding } from '../sessions/edits/filing.ts'
import { editedRoots } from '../sessions/edits/roots.ts'
import { openAllSessions } from '../sessions/filing.ts'
import { readPart } from '../sessions/kept/lines.ts'
import { lineIdsIn, postIdsIn } from '../sessions/kept/omissions.ts'
import { wordsOfReview } from '../sessions/kept/reviews.ts'
import { newestSessions, type StoredPart, type StoredSession } from '../sessions/kept/sessions.ts'
import { newestFirst, type ProjectIndex, type Stored } from '../store/index/project-index.ts'
import { readWholeFile } from '../store/read-file.ts'
import { readObject, readTree } from '../store/read-object.ts'
import { blankedHashesOf, type PostedText } from './blanked-edits.ts'
import { holdsPhrase, phrasesOf, type Phrase } from './quotes.ts'
import { reelsTellingPosts } from './telling-reels.ts'

const THREADS_AT_ONCE = 1000
/** Each costs a pass over every transcript. Past this, a session must have had to do with a post for its words to count. */
const MAX_DISTINCT_PHRASES = 500

export interface Quoting {
  /** By project, the ids of parts, edits and reels. */
  records: Map<string, string[]>
  /** Of the very lines that quote. */
  lineIds: string[]
}

interface PostedFile extends SideFile {
  /** Of its record. */
  tree: string
}

/** What is looked for of one post. */
interface Sought {
  records: string[]
  sessions: string[]
  phrases: Phrase[]
  files: PostedFile[]
}

function soughtOf(thread: readonly Stored[]): Sought {
  return {
    records: thread.map(({ record }) => record.id),
    sessions: thread.flatMap(({ record }) => record.session ?? []),
    phrases: thread.flatMap(({ record }) => phrasesOf(record)),
    files: thread.flatMap(({ record, tree }) =>
      itemsBeside(record)
        .flatMap(filesOfItem)
        .map((file) => Object.assign(file, { tree })),
    ),
  }
}

function readSought(feed: ProjectIndex, posts: readonly string[]): Map<string, Sought> {
  const [sought, inOrder] = [new Map<string, Sought>(), posts.toSorted()]
  for (let start = 0; start < inOrder.length; start += THREADS_AT_ONCE) {
    const some = inOrder.slice(start, start + THREADS_AT_ONCE)
    for (const [position, thread] of feed.threads(some).entries())
      sought.set(some[position] ?? '', soughtOf(thread))
  }
  return sought
}

/** A fetched part may be anything, and must not hold up a removal. */
function textOf(stored: StoredPart): Promise<string> {
  return stored.part.entry ? readPart(stored).then(String, () => '') : Promise.resolve('')
}

class PartSearch {
  readonly lineIds = new Set<string>()
  private readonly posts: ReadonlyMap<string, Sought>
  private readonly distinct: Phrase[]
  private readonly bySession = new Map<string, Sought[]>()

  constructor(posts: ReadonlyMap<string, Sought>) {
    this.posts = posts
    const distinct = [...posts.values()].flatMap(({ phrases }) =>
      phrases.filter(({ isDistinct }) => isDistinct),
    )
    this.distinct = distinct.length > MAX_DISTINCT_PHRASES ? [] : distinct
    for (const post of posts.values()) {
      for (const session of new Set(post.sessions)) addTo(this.bySession, session, post)
    }
  }

  /** A short phrase counts only in a session that made the post, was given its notes, or names its id. */
  async partsOf({ root, parts, reviews }: StoredSession): Promise<string[]> {
    const involved = new Set(this.bySession.get(root.session))
    const quoting = new Set<string>()
    // An id in a late part makes the earlier ones worth another look.
    for (let known = -1; known < involved.size;) {
      known = involved.size
      const phrases = [...this.distinct, ...[...involved].flatMap((post) => post.phrases)]
      for (const stored of parts) {
        const text = await textOf(stored)
        for (const post of postIdsIn(text).flatMap((id) => this.posts.get(id) ?? [])) involved.add(post)
        if (this.noteQuotes(text, phrases)) quoting.add(stored.part.id)
      }
      for (const stored of reviews)
        if (this.noteQuotes(await wordsOfReview(stored), phrases)) quoting.add(stored.review.id)
    }
    return [...quoting]
  }

  private noteQuotes(text: string, phrases: readonly Phrase[]): boolean {
    const held = phrases.filter((phrase) => holdsPhrase(text, phrase))
    const namesPost = (lines: string): boolean => postIdsIn(lines).some((id) => this.posts.has(id))
    if (held.length === 0 && !namesPost(text)) return false
    for (const line of text.split('\n')) {
      if (namesPost(line) || held.some((phrase) => holdsPhrase(line, phrase)))
        for (const id of lineIdsIn(line)) this.lineIds.add(id)
    }
    return true
  }
}

/** An edit's text is redacted, and a post's is not. */
async function hashesOf(
  { path, sha256, size }: PostedFile,
  blob: string,
  roots: readonly string[],
): Promise<string[]> {
  const bytes = size <= LIMITS.editedTextBytes ? await readObject(blob) : undefined
  return [...new Set([sha256, ...(bytes ? keptHashesOf(path, bytes, roots) : [])])]
}

async function contentsUsedBesides(going: ReadonlySet<string>): Promise<Set<string>> {
  const used = new Set<string>()
  for (const { id, value } of newestFirst<SizeRow>(await openAllFeeds(), SIZES))
    if (!going.has(id)) for (const [content] of value) used.add(content)
  return used
}

function mayBeText(path: string): boolean {
  return !/^(?:video|audio|image)\/(?!svg)/.test(typeOfName(path)?.mime ?? '')
}

function asText(file: PostedFile): PostedFile & PostedText {
  // Its bytes may have been pruned.
  return { ...file, read: () => readWholeFile(file).then(String, () => '') }
}

async function editsWithFilesOf(
  posts: readonly Sought[],
  indexes: readonly ProjectIndex[],
  project: string,
): Promise<[project: string, edit: string][]> {
  const edits: [string, string][] = []
  const roots = editedRoots()
  let used: Set<string> | undefined
  const distinct = new Map(posts.flatMap(({ files }) => files.map((one) => [one.sha256, asText(one)])))
  const texts = [...distinct.values()].filter(
    ({ path, size }) => size <= LIMITS.editedTextBytes && mayBeText(path),
  )
  const own = indexes.find((index) => index.project === project)
  const blanked = own && (await blankedHashesOf(texts, own))
  for (const file of distinct.values()) {
    const entry = file.size > 0 ? (await readTree(file.tree)).get(file.entry) : undefined
    const hashes =
      entry && !entry.isTree ? await hashesOf(file, entry.oid, roots) : file.size > 0 ? [file.sha256] : []
    const holding = indexes.flatMap((index) =>
      [...hashes, ...(blanked?.get(file) ?? [])].flatMap((hash) =>
        Array.from(index.filedUnder(editsHolding(hash)).keys(), (id): [string, string] => [
          index.project,
          id,
        ]),
      ),
    )
    if (holding.length === 0) continue
    used ??= await contentsUsedBesides(new Set(posts.flatMap(({ records }) => records)))
    if (!entry || !used.has(contentOf(entry.oid))) edits.push(...holding)
  }
  return edits
}

/** In every project, since an agent can list another's posts. `going` has sessions that need no search. */
export async function findQuoting(
  feed: ProjectIndex,
  postIds: readonly string[],
  going: ReadonlySet<string> = new Set(),
): Promise<Quoting> {
  const indexes = await openAllSessions()
  const reels = reelsTellingPosts(feed, postIds).filter((id) => !going.has(id))
  // What quotes those goes with them, and the person is to be told of it too.
  const posts = readSought(feed, indexes.length > 0 ? [...postIds, ...reels] : [])
  const search = new PartSearch(posts)
  const found = new Map(indexes.map(({ project }) => [project, new Set<string>()]))
  for (const session of posts.size > 0 ? newestSessions(indexes) : []) {
    if (going.has(session.root.id)) continue
    for (const id of await search.partsOf(session)) found.get(session.projectId)?.add(id)
  }
  const withEdits = indexes.filter((index) => index.days(ALL_EDITS).length > 0)
  for (const [project, id] of withEdits.length > 0
    ? await editsWithFilesOf([...posts.values()], withEdits, feed.project)
    : [])
    if (!going.has(id)) found.get(project)?.add(id)
  found.set(feed.project, new Set([...(found.get(feed.project) ?? []), ...reels]))
  return {
    records: new Map([...found].flatMap(([project, ids]) => (ids.size > 0 ? [[project, [...ids]]] : []))),
    lineIds: [...search.lineIds],
  }
}
