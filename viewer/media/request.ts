// Bytes come only through `fetch`, which an export replaces so that it works from file://.
import { isExport } from '../watcher/mode.ts'
import { conversionProblem, obstacle, type Problem } from './problem.ts'

const CANNOT_CONVERT = 422

async function request(url: string, init?: RequestInit): Promise<Response> {
  try {
    return await fetch(url, init)
  } catch {
    throw obstacle((words) => words.unreachable)
  }
}

async function refusalIn(response: Response): Promise<Problem> {
  return response.status === CANNOT_CONVERT
    ? conversionProblem(await response.text())
    : obstacle((words) => words.refused(response.status))
}

const firstBytes = (count: number): RequestInit => ({ headers: { range: `bytes=0-${count - 1}` } })

/** The whole file, or its first `limit` bytes even from a host that ignores Range. */
export async function readBytes(url: string, limit?: number): Promise<ArrayBuffer> {
  const response = await request(url, limit ? firstBytes(limit) : undefined)
  if (!response.ok) throw await refusalIn(response)
  const bytes = await response.arrayBuffer().catch(() => {
    throw obstacle((words) => words.unreachable)
  })
  return limit && bytes.byteLength > limit ? bytes.slice(0, limit) : bytes
}

export async function exists(url: string): Promise<boolean> {
  const response = await request(url, firstBytes(1))
  void response.body?.cancel()
  return response.ok
}

/** Media elements report a failed request and an undecodable file alike. This rejects if it was the request. */
export async function confirmServed(url: string): Promise<void> {
  if (isExport) return
  const response = await request(url, { ...firstBytes(1), cache: 'no-store' })
  if (!response.ok) throw await refusalIn(response)
}

/** Always rejects: with what went wrong in the request, or else with `undecodable`. */
export async function explainLoadError(url: string, undecodable: Problem): Promise<never> {
  await confirmServed(url)
  throw undecodable
}
