import { statePath } from '../config/paths.ts'
import { listFolder, readJson, removeFile } from '../config/private-files.ts'
import { withProcessLock } from '../config/process-lock.ts'
import { readThread } from '../feed/queries.ts'
import { addReceipt } from '../feed/respond.ts'
import { deliveredIds } from '../feed/thread.ts'
import { handoversPath, type Handover } from './receipts.ts'

const STALE_MS = 60_000

async function commit({ projectId, post, feedback, route, takenBy }: Handover): Promise<void> {
  const thread = await readThread(projectId, post)
  if (!thread) return
  const delivered = deliveredIds(thread)
  const fresh = feedback.filter((id) => !delivered.has(id))
  if (fresh.length > 0) await addReceipt(thread, { feedback: fresh, route, takenBy })
}

export async function commitReceipts(): Promise<void> {
  if (listFolder(handoversPath()).length === 0) return
  await withProcessLock(statePath('committing-receipts'), STALE_MS, async () => {
    for (const name of listFolder(handoversPath())) {
      const handover = readJson<Handover>(handoversPath(name))
      if (handover) await commit(handover)
      removeFile(handoversPath(name))
    }
  })
}
