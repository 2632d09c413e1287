import * as v from 'valibot'

/** The fields of a client's hook event that Dailies reads. */
export const HookEvent = v.object({
  session_id: v.pipe(v.string(), v.nonEmpty()),
  hook_event_name: v.optional(v.string()),
  transcript_path: v.nullish(v.string()),
  agent_id: v.optional(v.string()),
  agent_type: v.optional(v.string()),
  tool_response: v.optional(v.unknown()),
  /** In its place, for a tool that failed. */
  error: v.optional(v.unknown()),
  cwd: v.optional(v.string()),
  new_cwd: v.optional(v.string()),
  source: v.optional(v.string()),
  reason: v.optional(v.string()),
  tool_name: v.optional(v.string()),
  tool_input: v.optional(
    v.looseObject({ command: v.optional(v.unknown()), file_path: v.optional(v.unknown()) }),
  ),
  prompt_id: v.nullish(v.string()),
  turn_id: v.nullish(v.string()),
  stop_hook_active: v.nullish(v.boolean()),
  last_assistant_message: v.nullish(v.string()),
  background_tasks: v.optional(v.array(v.unknown())),
})
export type HookEvent = v.InferOutput<typeof HookEvent>
