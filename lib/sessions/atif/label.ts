import type { Trajectory } from '../../../schemas/atif.ts'
import type { Label } from '../../../schemas/session-records.ts'

export function labelled(trajectory: Trajectory, label?: Pick<Label, 'outcome' | 'text'>): Trajectory {
  const extra = { ...trajectory.extra, label: label?.outcome, label_note: label?.text || undefined }
  return { ...trajectory, extra }
}
