import { withDeferred } from '../deferred/load.tsx'
import { fullLinkTo, type Route } from '../route.ts'
import { strings } from '../text/strings.ts'

export function copyText(text: Promise<string>, confirmation: string): void {
  withDeferred(({ writeText }) => writeText(text, confirmation))
}

export function copyLink(target: Partial<Route>): void {
  copyText(Promise.resolve(fullLinkTo(target)), strings.takeOut.linkCopied)
}
