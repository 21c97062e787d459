import { JOB_STATES } from '@dueq/core/api/job.ts'
import * as field from '@dueq/core/protocol/fields.ts'
import { ENCODINGS } from '@dueq/core/transfer/encodings.ts'
import * as v from 'valibot'
import { STATUS } from '../wire/status.ts'

// What the plain routes take and return, beside the fields of core's operations.

const number = v.number()
const text = v.string()
const instant = v.pipe(number, v.description('Epoch milliseconds.'))

export const anyJson = v.unknown()
export const encoding = v.optional(v.picklist(ENCODINGS, `must be ${ENCODINGS.join(' or ')}`))
export const wait = v.optional(field.duration)
export const counted = v.object({ count: number })
export const item = v.object({ item: anyJson, encoding })
export const result = { result: v.optional(anyJson), resultEncoding: encoding }
export const found = v.object({ found: v.picklist(['waiting', 'running', 'failed', 'done']) })

export const job = v.object({
  id: text,
  queue: text,
  state: field.state,
  item: v.optional(anyJson),
  encoding,
  ...v.entriesFromList(['priority', 'attempt', 'failures', 'revision'], number),
  ...v.entriesFromList(['eta', 'createdAt'], instant),
  ...v.entriesFromList(['finishedAt', 'leaseEnds', 'expires'], v.optional(instant)),
  ...v.entriesFromList(['name', 'key', 'group', 'reason'], v.optional(text)),
  maxAttempts: v.union([number, v.literal('Infinity')]),
  after: v.optional(v.array(text)),
  results: v.optional(v.array(v.object(result))),
  error: v.optional(field.jobError),
  progress: v.optional(anyJson),
  progressEncoding: encoding,
  ...result,
})

export const stats = v.object({
  ...v.entriesFromList([...JOB_STATES, 'outstanding'], number),
  totals: v.object(v.entriesFromList(['pushed', 'done', 'failed'], number)),
  paused: v.union([
    v.literal(false),
    v.object({ until: v.optional(instant), reason: v.optional(text) }),
  ]),
  settings: field.settings,
})

export const schedule = v.object({
  ...item.entries,
  ...v.entriesFromList(['cron', 'timeZone'], v.optional(text)),
  name: text,
  every: v.optional(v.pipe(number, v.description('Milliseconds.'))),
  nextAt: instant,
})

export const namePage = v.object({ queues: v.array(text), cursor: v.optional(text) })

export const error = v.object({
  error: v.object({
    code: v.picklist(Object.keys(STATUS)),
    message: text,
    retryable: v.optional(v.literal(false)),
  }),
})
