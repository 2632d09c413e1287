// How an issue or a lane is named to a person. It imports nothing, so the page's first script can hold it.

/** A bare number would read as a count. */
export const issueLabel = (key: string): string => key.replace(/^(?=\d+$)/, '#')

export const placeName = ({ issue, lane }: { issue?: string; lane: string }): string =>
  issue ? issueLabel(issue) : lane
