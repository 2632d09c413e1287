// A stand-in for GitHub on loopback, for the real `gh`. Its diffs and branches are those of a real bare repository.
// `gh` speaks plain HTTP to github.localhost, and has the stand-in as its proxy for every host, so it reaches nothing else.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { quote } from '../../lib/shell/quote.ts'
import { needs, onPath } from './needs.ts'

const GH = onPath('gh')
export const withGh = needs('the GitHub CLI (gh)', GH)

const HOST = 'github.localhost'
const TOKEN = 'only-for-the-stand-in'
const LONGEST_BODY = 65_536
export const ME = { login: 'dev', id: 1, type: 'User' }
export const BOT = { login: 'lint-owl[bot]', id: 2, type: 'Bot' }

export const refusal = (status, message, { headers, errors } = {}) => ({
  status,
  headers,
  body: { message, errors, documentation_url: 'https://docs.github.com/rest', status: String(status) },
})
export const unprocessable = (error) => refusal(422, 'Unprocessable Entity', { errors: [error] })
export const primaryLimit = (seconds) =>
  refusal(403, 'API rate limit exceeded for user ID 1.', {
    headers: { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': Math.floor(Date.now() / 1000) + seconds },
  })
export const secondaryLimit = (seconds, status = 403) =>
  refusal(
    status,
    'You have exceeded a secondary rate limit. Please wait a few minutes before you try again.',
    {
      headers: { 'retry-after': seconds },
    },
  )
const NOT_FOUND = refusal(404, 'Not Found')

function paged(url, items) {
  const size = Math.min(Number(url.searchParams.get('per_page') ?? 30), 100)
  const [page, last] = [Number(url.searchParams.get('page') ?? 1), Math.ceil(items.length / size)]
  const link = (rel, number) => {
    const to = new URL(url)
    to.pathname = to.pathname.replace(/^\/repos\/[^/]+\/[^/]+/, '/repositories/1')
    to.searchParams.set('page', number)
    return `<${to}>; rel="${rel}"`
  }
  const links = [
    page > 1 && link('prev', page - 1),
    page < last && link('next', page + 1),
    page < last && link('last', last),
    page > 1 && link('first', 1),
  ].filter(Boolean)
  const headers = links.length > 0 ? { link: links.join(', ') } : {}
  return { headers, body: items.slice((page - 1) * size, page * size) }
}

export class GitHub {
  pulls = []
  inline = []
  reviews = []
  general = []
  /** Each as `METHOD /path`. */
  requests = []
  /** What `gh` tried to reach besides the stand-in. */
  strays = []
  /** From a fork's name to its parent's. */
  parents = {}
  /** Given `METHOD /path`, the body and the usual handler, it may give the response. */
  intercept = async () => undefined
  /** Does the merge that `gh pr merge` asks for, given `MERGE`, `SQUASH` or `REBASE`. */
  merge
  nextId = 3_000_000_000

  /** Makes `studio/game` the project's origin. Git reaches it on disk. */
  static async start(project) {
    const github = await GitHub.serving(project, join(project.world.folder, 'game.git'))
    project.git('init', '-q', '--bare', '-b', 'main', github.bare)
    github.addRemote('origin', 'studio/game')
    return github
  }

  /** Hosts the origin that the project has on disk, at an address that `gh` knows. Its "ssh" only runs the command here. */
  static async adopt(project) {
    const github = await GitHub.serving(project, project.git('remote', 'get-url', 'origin').trim())
    const script = `[ "$1" = -G ] && exec echo hostname ${HOST}; for last do :; done; exec \${last%% *} ${quote(github.bare)}`
    project.world.stub('ssh', script)
    project.git('remote', 'set-url', 'origin', `git@${HOST}:studio/game.git`)
    return github
  }

  static async serving(project, bare) {
    const { world } = project
    const github = Object.assign(new GitHub(), { project, bare })
    const server = createServer((request, response) => void github.serve(request, response))
    server.on('connect', ({ url }, socket) => {
      github.strays.push(url)
      socket.destroy()
    })
    await once(server.listen(0, '127.0.0.1'), 'listening')
    github.proxy = `http://127.0.0.1:${server.address().port}`
    world.cleanups.push(() => server.close().closeAllConnections())
    world.env.GH_HOST = HOST
    github.signIn()
    return github
  }

  signIn(token = TOKEN) {
    const env = {
      HTTP_PROXY: this.proxy,
      HTTPS_PROXY: this.proxy,
      GH_TOKEN: token,
      GH_NO_UPDATE_NOTIFIER: '1',
      GH_TELEMETRY: 'false',
      DO_NOT_TRACK: '1',
    }
    const variables = Object.entries(env).map(([name, value]) => `${name}=${quote(value)}`)
    this.project.world.stub('gh', `${variables.join(' ')} exec ${quote(GH)} "$@"`)
  }

  addRemote(name, repository) {
    const url = `https://${HOST}/${repository}.git`
    this.project.git('remote', 'add', name, url)
    this.project.git('config', '--add', `url.${this.bare}.insteadOf`, url)
  }

  git(...args) {
    return this.project.git('--git-dir', this.bare, ...args)
  }

  open(branch, { from = 'studio/game', base = 'main', state = 'open' } = {}) {
    this.pulls.push({ number: 7 + this.pulls.length, branch, from, base, state })
    return this.pulls.at(-1)
  }

  headOf({ branch } = this.pulls[0]) {
    return this.git('rev-parse', branch).trim()
  }

  shapeOf(pull) {
    const side = (ref, full_name) => ({
      label: `${full_name.split('/')[0]}:${ref}`,
      ref,
      sha: this.headOf({ branch: ref }),
      repo: { full_name },
    })
    return {
      number: pull.number,
      html_url: `https://${HOST}/studio/game/pull/${pull.number}`,
      state: pull.state,
      merged_at: null,
      head: side(pull.branch, pull.from),
      base: side(pull.base, 'studio/game'),
    }
  }

  files({ base, branch } = this.pulls[0]) {
    const diff = (...args) => this.git('diff', `${base}...${branch}`, ...args)
    const names = diff('--name-only', '-z').split('\0').filter(Boolean)
    return names.map((filename) => ({ filename, patch: /^@@[^]*(?=\n$)/m.exec(diff('--', filename))?.[0] }))
  }

  /** The hunk down to the line. Undefined unless one hunk holds the whole range. */
  hunkTo({ path, line, start_line = line }) {
    const patch = this.files().find(({ filename }) => filename === path)?.patch ?? ''
    for (const hunk of patch.split(/^(?=@@)/m)) {
      const rows = hunk.split('\n')
      let at = Number(/\+(\d+)/.exec(hunk)?.[1])
      if (start_line < at) continue
      const end = rows.findIndex((row) => /^[ +]/.test(row) && at++ === line)
      if (end > 0) return rows.slice(0, end + 1).join('\n')
    }
    return undefined
  }

  add(list, user, fields) {
    const id = this.nextId++
    list.push({ id, html_url: `https://${HOST}/studio/game/pull/7#${id}`, user, ...fields })
    return list.at(-1)
  }

  /** On the first pull request, as every comment is. */
  comment(user, fields) {
    const { line, start_line = null } = fields
    return this.add(this.inline, user, {
      diff_hunk: fields.diff_hunk ?? this.hunkTo(fields),
      commit_id: fields.commit_id ?? this.headOf(),
      side: 'RIGHT',
      subject_type: 'line',
      start_line,
      original_line: line,
      original_start_line: start_line,
      ...fields,
    })
  }

  submit({ body, event, commit_id, comments = [] }) {
    if ([{ body }, ...comments].some((each) => each.body.length > LONGEST_BODY))
      return unprocessable(`Body is too long (maximum is ${LONGEST_BODY} characters)`)
    if (comments.some(({ line, start_line }) => start_line >= line))
      return unprocessable('Pull request review thread start line must precede the end line.')
    if (comments.some((comment) => !this.hunkTo(comment)))
      return unprocessable('Pull request review thread line must be part of the diff')
    const review = this.add(this.reviews, ME, { body, commit_id, state: event ? 'COMMENTED' : 'PENDING' })
    for (const comment of comments)
      this.comment(ME, { ...comment, commit_id, pull_request_review_id: review.id })
    return { body: review }
  }

  compare(commit, branch) {
    const commits = this.git('rev-list', branch).split('\n')
    if (commits.includes(commit)) return { body: { status: commits[0] === commit ? 'identical' : 'ahead' } }
    return this.git('rev-list', '--all').includes(commit) ? { body: { status: 'diverged' } } : NOT_FOUND
  }

  graph({ query, variables }) {
    if (query.includes('mergePullRequest')) {
      this.merge(variables.input.mergeMethod)
      return { mergePullRequest: { clientMutationId: '' } }
    }
    // Asked which optional fields it has, it names none.
    if (query.includes('__type')) return {}
    if (!query.includes('PullRequestByNumber')) return { viewer: { login: ME.login } }
    const { number, branch, base } = this.pulls.find((pull) => pull.number === variables.pr_number)
    const pullRequest = {
      id: `PR_${number}`,
      number,
      state: 'OPEN',
      mergeStateStatus: 'CLEAN',
      headRefName: branch,
      baseRefName: base,
      headRepositoryOwner: { login: 'studio' },
    }
    return { repository: { pullRequest } }
  }

  route(method, url, body) {
    if (url.pathname === '/user') return { body: ME }
    if (url.pathname === '/graphql') return { body: { data: this.graph(body) } }
    const [, repository, rest] = /^\/repos\/([^/]+\/[^/]+)(.*)/.exec(url.pathname) ?? []
    const parent = this.parents[repository]
    if (repository !== 'studio/game' && !parent) return NOT_FOUND
    if (!rest) return { body: { full_name: repository, parent: parent && { full_name: parent } } }
    if (method === 'DELETE' && rest.startsWith('/git/refs/')) {
      this.git('update-ref', '-d', decodeURIComponent(rest.slice('/git/'.length)))
      return { status: 204 }
    }
    const [, commit, branch] = /^\/compare\/(\w+)\.\.\.(.+)/.exec(rest) ?? []
    if (commit) return this.compare(commit, branch)
    const pulls = parent ? [] : this.pulls
    if (rest === '/pulls') {
      const { head, state = 'open' } = Object.fromEntries(url.searchParams)
      const listed = pulls.filter((pull) => state === 'all' || pull.state === state).toReversed()
      return paged(
        url,
        listed.map((pull) => this.shapeOf(pull)).filter((pull) => pull.head.label === head),
      )
    }
    const [number, id] = rest.match(/\d+/g)?.map(Number) ?? []
    const pull = pulls.find((each) => each.number === number)
    const reply = () => {
      const thread = this.inline.find((comment) => comment.id === id && !comment.in_reply_to_id)
      if (!thread) return NOT_FOUND
      const { path, line, diff_hunk } = thread
      return { status: 201, body: this.comment(ME, { path, line, diff_hunk, in_reply_to_id: id, ...body }) }
    }
    const handler = {
      'GET /pulls/N': () => ({ body: this.shapeOf(pull) }),
      'GET /pulls/N/files': () => paged(url, this.files(pull)),
      'GET /pulls/N/comments': () => paged(url, this.inline),
      'GET /pulls/N/reviews': () => paged(url, this.reviews),
      'GET /issues/N/comments': () => paged(url, this.general),
      'POST /pulls/N/reviews': () => this.submit(body),
      'POST /pulls/N/comments/N/replies': reply,
      'POST /issues/N/comments': () => ({ status: 201, body: this.add(this.general, ME, body) }),
    }[`${method} ${rest.replace(/\d+/g, 'N')}`]
    return pull && handler ? handler() : NOT_FOUND
  }

  async serve(request, response) {
    const url = new URL(request.url, this.proxy)
    const sent = JSON.parse((await text(request)) || 'null')
    const name = `${request.method} ${url.pathname}`
    const isOurs = url.host === `api.${HOST}`
    ;(isOurs ? this.requests : this.strays).push(isOurs ? name : request.url)
    const usual = () => this.route(request.method, url, sent)
    const isSignedIn = isOurs && request.headers.authorization === `token ${TOKEN}`
    const answer = isSignedIn
      ? ((await this.intercept(name, sent, usual)) ?? usual())
      : refusal(401, 'Bad credentials')
    const headers = { 'content-type': 'application/json; charset=utf-8', 'x-ratelimit-remaining': '4999' }
    response
      .writeHead(answer.status ?? 200, { ...headers, ...answer.headers })
      .end(JSON.stringify(answer.body))
  }

  /** The next request of that kind gets this response, or what this function makes of the usual handler. */
  next(pattern, response) {
    const before = this.intercept
    let isSpent = false
    this.intercept = (name, sent, usual) => {
      if (isSpent || !pattern.test(name)) return before(name, sent, usual)
      isSpent = true
      return typeof response === 'function' ? response(usual) : response
    }
  }

  /** The bodies that the signed-in user has posted. */
  posted() {
    assert.deepEqual(this.strays, [])
    return [...this.reviews, ...this.inline, ...this.general].flatMap(({ user, body }) =>
      user === ME ? body : [],
    )
  }
}
