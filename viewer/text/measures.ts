import { formatBytes } from '../../schemas/bytes.ts'
import type { Item } from '../../schemas/records.ts'

export { formatBytes }

/** A picture's dimensions, or else the file's size. */
export function formatExtent({ width, height, size }: Item): string {
  return width && height ? `${width} × ${height}` : formatBytes(size)
}
