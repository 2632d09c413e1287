// The JSON of GitHub, Linear and Jira, as their APIs and command-line clients print it.
import type { IssueFacts } from '../../../schemas/issue.ts'
import { parseWritten } from '../../config/private-files.ts'
import { markdownFromAdf } from './adf.ts'
import { markdownFromWiki } from './jira-wiki.ts'
import { at, listAt, numberAt, textAt } from './json.ts'

/** A field may be a string, something with a name, a list of either, or a GraphQL connection. */
function namesIn(value: unknown): string[] {
  return [at(value, 'nodes') ?? value]
    .flat()
    .flatMap((one) => (typeof one === 'string' ? one : (textAt(one, 'name', 'title', 'login') ?? [])))
}

function namesAt(issue: unknown, ...keys: string[]): string | undefined {
  return keys.map((key) => namesIn(at(issue, key)).join(', ')).find(Boolean)
}

/** `self` is the API's address. Through Atlassian's gateway it does not name the site. */
function browseUrl(issue: unknown): string | undefined {
  const site = /^(?!https:\/\/api\.atlassian\.com\/)(.+?)\/rest\//.exec(textAt(issue, 'self') ?? '')?.[1]
  const key = textAt(issue, 'key')
  return site && key && `${site}/browse/${encodeURIComponent(key)}`
}

function fromJira(issue: unknown): IssueFacts {
  const fields = at(issue, 'fields')
  const description = at(fields, 'description')
  return {
    title: textAt(fields, 'summary'),
    description:
      typeof description === 'string' ? markdownFromWiki(description) : markdownFromAdf(description),
    status: namesAt(fields, 'status'),
    url: textAt(issue, 'url') ?? browseUrl(issue),
    project: namesAt(fields, 'project'),
    milestone: namesAt(fields, 'fixVersions'),
    labels: namesIn(at(fields, 'labels')),
    assignee: textAt(at(fields, 'assignee'), 'displayName', 'name'),
  }
}

function fromFlat(issue: unknown): IssueFacts {
  return {
    title: textAt(issue, 'title', 'summary'),
    description: textAt(issue, 'description', 'body') ?? markdownFromAdf(at(issue, 'description')),
    status: namesAt(issue, 'state', 'status'),
    // In GitHub's REST shape, `url` is the API's.
    url: textAt(issue, 'html_url', 'web_url', 'url'),
    project: namesAt(issue, 'project', 'projectItems'),
    milestone: namesAt(issue, 'milestone', 'projectMilestone'),
    labels: namesIn(at(issue, 'labels')),
    assignee: namesAt(issue, 'assignees', 'assignee') ?? textAt(at(issue, 'assignee'), 'displayName'),
  }
}

/** An HTTP problem document (RFC 9457) has a title too. */
function isProblem(json: unknown): boolean {
  return numberAt(json, 'status') >= 400
}

/** Undefined unless it is an issue with a title. */
export function readIssue(output: string): IssueFacts | undefined {
  const json = parseWritten<unknown>(output)
  const data = at(json, 'data') ?? json
  const found = at(data, 'issue') ?? at(data, 'repository', 'issue') ?? data
  const issue: unknown = Array.isArray(found) && found.length === 1 ? found[0] : found
  const facts = at(issue, 'fields', 'summary') ? fromJira(issue) : fromFlat(issue)
  return facts.title && !isProblem(issue) ? facts : undefined
}

/** What a tracker's error body says. */
export function complaintIn(output: string): string | undefined {
  const json = parseWritten<unknown>(output)
  const errors = [...listAt(json, 'errorMessages'), ...listAt(json, 'errors'), at(json, 'error'), json]
  const messages = errors.flatMap((error) =>
    typeof error === 'string' ? error : (textAt(error, 'message', 'detail') ?? []),
  )
  return messages.join(' ') || undefined
}
