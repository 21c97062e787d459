import * as v from 'valibot'
import { MAX_PARENTS } from '../limits.ts'
import * as field from './fields.ts'

// A job that goes from one queue to another has its times and durations already worked out.

/** From the year 0 to well past the year 9999 and the longest delay. */
export const instant = field.integer(-1e14, 1e15)
export const durationMs = field.integer(0, 1e14)

export const policyFields = {
  priority: field.priority,
  name: v.optional(field.name),
  key: v.optional(field.name),
  replace: v.optional(field.flag),
  maxDelayMs: v.optional(durationMs),
  rememberMs: v.optional(durationMs),
  group: v.optional(field.name),
  inOrder: v.optional(field.flag),
  isSlot: v.optional(field.flag),
  groupFailure: v.optional(field.groupFailure),
  /** 0 for no limit. */
  maxAttempts: v.optional(field.integer(0)),
  backoff: v.optional(
    v.strictObject({
      initialMs: durationMs,
      maxMs: durationMs,
      factor: field.between(1, 1000),
      jitter: field.between(0, 1),
    }),
  ),
}

export const perParent = <T extends v.GenericSchema>(element: T) =>
  v.optional(field.atMost(MAX_PARENTS, element))
