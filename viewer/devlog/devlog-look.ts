import type { FeedLook } from '../feed/look.ts'
import { Entry } from './entry.tsx'
import { words } from './words.ts'

const look: FeedLook = { Card: Entry, ...words.list }

export default look
