// What the site's data files hold. Each is a classic script, `data/<name>.js`, that calls
// `dailiesData(name, value)`, because a page opened from file:// may not fetch.
import type { ReviewProgress } from './live.ts'
import type { Decision } from './decisions.ts'
import type { IssueView } from './issue.ts'
import type { Picture } from './records.ts'
import type { Alarms, ClaimList, Statement } from './site-claims.ts'
import type { ChangeWindow, EditsBefore } from './site-edits.ts'
import type { CommentView, ItemView, PostView, Version } from './views.ts'

export const DATA_CALLBACK = 'dailiesData'

/** In an export, `<file>.bytes.js` calls this with the file in base 64. */
export const BYTES_CALLBACK = 'dailiesBytes'
export const BYTES_SUFFIX = '.bytes.js'

/** Every post of every project. Other scopes are named by the overview. */
export const ALL_SCOPE = 'all'
/** Posts with an open question. */
export const WAITING_SCOPE = 'waiting'
/** Before the key of a scope, it names that scope's devlog. Entries are in such scopes, and in no other. */
export const DEVLOG_OF = 'devlog_'

/** Each URL is relative to the page, needs no token, and serves Range requests. */
export interface SiteItem extends Omit<ItemView, 'sideFiles'> {
  /** The file as it was shown. Its side files lie around it, so relative references resolve. Empty once pruned. */
  url: string
  /** For a large still picture: a copy that is `width` wide. Until that is made, this gives the original. */
  thumbnail?: { url: string; width: number }
  /** For a picture that browsers cannot decode: a PNG of it. If it cannot be made, status 422 and the reason as text. */
  display?: string
  /** For a video: a still of its start. Gives an error where there is no ffmpeg. */
  poster?: string
  /** In an export: a conversion of a video or sound that browsers may not play. */
  playable?: string
  /** In an export: a page with its side files written into it, since on file:// a sandbox may load no file. */
  standalone?: string
  /** For a clip of frames: the name of each, the first included, relative to `url`. */
  frames?: string[]
  version?: Version
  /** For a file with side files: all of them as a zip. Not in an export. */
  archive?: string
}

export interface SitePicture extends Picture {
  url: string
}

export interface SiteComment extends CommentView {
  still?: SitePicture
  references?: SitePicture[]
}

/** The versions of one thing. It changes when a post with an item of that `series` does. */
export interface Series {
  /** Oldest first. An export may lack some. */
  versions: Version[]
  /** The open and resolved notes on all of them, with the replies to each, oldest first. */
  notes: (SiteComment & { post: string } & Pick<PostView, 'machine'>)[]
}

export interface SitePost extends Omit<PostView, 'items'> {
  items: SiteItem[]
  comments: SiteComment[]
  /** Every file under its original name, as a zip. Not in an export. */
  archive?: string
  /** The keys of the scopes that hold it now. */
  scopes: string[]
  /** For a reel, whose subtitles and poster only go with the film that it asks about. */
  questionsFirst?: true
  /** Not in an export. */
  editsBefore?: EditsBefore
  /** For a devlog entry. */
  behind?: Behind
  /** For a corrected entry: as it was first recorded. Not in an export. */
  recorded?: Pick<SitePost, 'title' | 'issue' | 'devlog' | 'items'>
}

/** The work that led to a devlog entry. */
export interface Behind {
  /** The key of its issue's or lane's scope. */
  scope: string
  /** Oldest first. */
  posts: { id: string; title: string; decisions: Decision[] }[]
  /** There were earlier posts than these. */
  hasMore?: true
}

export interface FeedPage {
  /** Newest first. */
  posts: SitePost[]
  /** The cursor of the next older page, if there is one. */
  next?: string
  /** With a first page, so that their cards have room before a post is painted. Not in an export. */
  reviews?: ReviewProgress[]
}

/** A row of the sidebar: a project, an issue or branch in it, or an agent session in that. */
export interface ScopeNode extends Alarms {
  /** Safe in a URL and as a file name. */
  key: string
  kind: 'project' | 'issue' | 'lane' | 'session'
  /** For a session, the title of its first post, or else its first prompt if it has claims. */
  label: string
  /** For an issue, its title. */
  title?: string
  posts: number
  /** Open questions. */
  waiting: number
  /** Devlog entries, which do not count among its posts. */
  entries?: number
  /** How many edits it has, and the id of its newest edit, or kept part with a claim. Not in an export. */
  edits?: number
  edited?: string
  /** How many statements its kept sessions made about checks. Not in an export. */
  claims?: number
  /** The id of a session that has no post to be named by. */
  session?: string
  /** The ids of its first and newest posts, which hold their times. Without posts, those of entries or edits. */
  first: string
  latest: string
  /** Newest activity first. In the overview, only the most recent. */
  children: ScopeNode[]
  /** How many older children are left out. `scope/<key>` has them. */
  older?: number
}

export interface ScopeDetail {
  /** From its project down to the scope itself, without children. */
  path: ScopeNode[]
  /** All of them. */
  children: ScopeNode[]
}

/** What an export is searched through, newest first. */
export type SearchCorpus = { id: string; scopes: string[]; text: string }[]

export interface Overview {
  projects: ScopeNode[]
}

export interface DataFiles {
  overview: Overview
  /** `feed/<scope key>/<cursor>`; the first cursor is `latest`. */
  [feed: `feed/${string}/${string}`]: FeedPage
  /** `search/<scope key>/<cursor>`, with the words in `?q=`. An export has `corpus` instead. */
  [search: `search/${string}/${string}`]: FeedPage
  corpus: SearchCorpus
  /** `series/<project id>/<series>`. */
  [series: `series/${string}/${string}`]: Series
  /** `changes/<scope key>/<first row>`. `?q=` has a `ChangeFilter` and `edit`, in URLSearchParams form. */
  [changes: `changes/${string}/${number}`]: ChangeWindow
  /** `claims/<scope key>/<how many sessions>`. `?q=` has `verdict` and `claim`, in URLSearchParams form. */
  [claims: `claims/${string}/${number}`]: ClaimList
  /** `statements/<project id>/<session key>`, newest first. Null while they are being worked out again. */
  [statements: `statements/${string}/${string}`]: Statement[] | null
  /** Null when there is no such scope. */
  [scope: `scope/${string}`]: ScopeDetail | null
  /** `issue/<scope key>`. Null unless the scope is an issue, or a session in one, of which something is known. */
  [issue: `issue/${string}`]: IssueView | null
  /** Null when no post has that id. */
  [post: `post/${string}`]: SitePost | null
}
