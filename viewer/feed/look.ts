import type { Component } from 'solid-js'
import type { SitePost } from '../../schemas/site.ts'

export interface CardProps {
  post: SitePost
  eager: boolean
  /** The id of the post above it. */
  above?: string
}

/** How a tab that is a feed differs from the review feed: its card, and what it calls its posts. */
export interface FeedLook {
  Card: Component<CardProps>
  empty: { title: string; body: string }
  older: string
  earlier: string
  widen: string
  found: (count: number, more: boolean, place?: string) => string
}
