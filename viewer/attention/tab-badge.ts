import { createEffect, createMemo } from 'solid-js'
import logo from '../public/icon.svg?raw'
import { overview, totalOf } from '../state/overview.ts'
import { strings } from '../text/strings.ts'
import { isUnread } from './unread.ts'

const MOST_ON_ICON = 9

function badgeFor(waiting: number, unread: boolean): string {
  if (waiting === 0)
    return unread ? '<circle cx="25" cy="7" r="6" fill="#f2f2f2" stroke="#1c1c1c" stroke-width="2"/>' : ''
  const [text, size] = waiting > MOST_ON_ICON ? [`${MOST_ON_ICON}+`, 15] : [waiting, 19]
  return `<circle cx="21" cy="21" r="11" fill="#ffb340"/><text x="21" y="27" text-anchor="middle" font-family="sans-serif" font-weight="700" font-size="${size}" fill="#211400">${text}</text>`
}

/** The tab's title and icon count the open questions. Without any, a dot on the icon stands for unread posts. */
export function followTabBadge(): void {
  const icon = document.querySelector('link[rel=icon]')
  const plain = icon?.getAttribute('href') ?? ''
  const badge = createMemo(() =>
    badgeFor(
      totalOf('waiting'),
      overview.projects.some((node) => isUnread(node)),
    ),
  )
  createEffect(() => {
    const waiting = totalOf('waiting')
    document.title = waiting > 0 ? `(${waiting}) ${strings.product}` : strings.product
  })
  createEffect(() => {
    const badged = `data:image/svg+xml,${encodeURIComponent(logo.replace('</svg>', `${badge()}</svg>`))}`
    icon?.setAttribute('href', badge() ? badged : plain)
  })
}
