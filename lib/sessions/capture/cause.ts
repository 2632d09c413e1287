import type { Edit } from '../../../schemas/edit.ts'

/** Who made a change, as far as that is known. */
export type Cause = Pick<Edit, 'session' | 'via' | 'tool' | 'subagent' | 'unattributed'>
