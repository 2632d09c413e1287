// What the site's data files hold. Each is a classic script, `data/<name>.js`, that calls
// `dailiesData(name, value)`, because a page opened from file:// may not fetch.
import type { Item } from './records.ts'
import type { PostView } from './views.ts'

export const DATA_CALLBACK = 'dailiesData'

/** Every post of every project. Other scopes are named by the overview. */
export const ALL_SCOPE = 'all'
/** Posts with an open question. */
export const WAITING_SCOPE = 'waiting'

export interface SiteItem extends Item {
  /** Relative to the page. Grants this one file, so it needs no token. Serves Range requests. */
  url: string
}

export interface SitePost extends PostView {
  items: SiteItem[]
  /** The keys of the scopes that hold it now. */
  scopes: string[]
}

export interface FeedPage {
  /** Newest first. */
  posts: SitePost[]
  /** The cursor of the next older page, if there is one. */
  next?: string
}

/** A row of the sidebar: a project, an issue or branch in it, or an agent session in that. */
export interface ScopeNode {
  /** Safe in a URL and as a file name. */
  key: string
  kind: 'project' | 'issue' | 'lane' | 'session'
  /** For a session, the title of its first post. */
  label: string
  posts: number
  /** Open questions. */
  waiting: number
  /** The ids of its first and newest posts, which hold their times. */
  first: string
  latest: string
  /** Newest activity first. */
  children: ScopeNode[]
}

export interface Overview {
  projects: ScopeNode[]
}

export interface DataFiles {
  overview: Overview
  /** `feed/<scope key>/<cursor>`; the first cursor is `latest`. */
  [feed: `feed/${string}/${string}`]: FeedPage
  /** Null when no post has that id. */
  [post: `post/${string}`]: SitePost | null
}
