import * as v from 'valibot'
import type { Backlog } from '../forward/types.ts'
import { MAX_FORWARDED_JOBS } from '../limits.ts'
import * as field from './fields.ts'
import { durationMs, instant, perParent, policyFields } from './job-fields.ts'
import type { Payload } from './messages.ts'

// The local queue seals a batch, the remote accepts it, and the local queue settles it. Any copy
// of a batch may leave jobs out: the remote decides on the first that it sees, and its verdict
// says exactly which jobs it took.

const position = field.integer(0, MAX_FORWARDED_JOBS - 1)
const perPosition = <T extends v.GenericSchema>(element: T) =>
  field.atMost(MAX_FORWARDED_JOBS, element)

/** Says that a queue took a batch: its epoch, which `clear` ends, and its time. */
const receipt = v.pipe(field.text(64), v.regex(/^\w+:-?\d+$/, 'is not a receipt'))

const parent = v.strictObject({
  id: field.id,
  /** For one that went in an earlier batch. */
  receipt: v.optional(receipt),
  /** For one that was done in the local queue: its result, or `null`. */
  result: v.nullish(field.value),
})

const job = v.strictObject({
  /** Its position in the sealed batch. */
  at: position,
  id: field.id,
  createdAt: instant,
  eta: instant,
  rank: instant,
  expires: v.optional(instant),
  /** Set if `eta` is the end of a wait of this length, and not a time that was named. */
  waitMs: v.optional(durationMs),
  /** Likewise, whether `expires` was given as a duration. */
  isExpiryRelative: v.optional(field.flag),
  /** Absent if it is due by the local clock. */
  isDelayed: v.optional(field.flag),
  /** It is delayed, and its group waits for it. */
  holdsPlace: v.optional(field.flag),
  /** It has dependants that will follow in a later batch. */
  keepsOutcome: v.optional(field.flag),
  /** Its priority is the default one, and is to replace that of the job with its key. */
  resetsPriority: v.optional(field.flag),
  parents: perParent(parent),
  policy: v.strictObject(policyFields),
})

const batchName = {
  /** The local queue's secret name. Whoever knows it can speak for that queue. */
  source: v.pipe(field.text(64), v.regex(/^\w{24}$/, 'is not the name of a source')),
  token: field.text(64),
}

const verdict = v.strictObject({
  /** By position: `+` for a job that the remote took. */
  taken: field.text(MAX_FORWARDED_JOBS),
  /** The jobs that it holds under another id. */
  aliases: perPosition(v.strictTuple([position, field.id])),
  refusals: perPosition(v.strictTuple([position, field.jobError])),
  /** It stopped at its `maxLength`. */
  isFull: field.flag,
  receipt,
})

const bytes = field.integer(1)

export const backlogFields = {
  ...field.destination.entries,
  /** Include the owner's jobs that were pushed for other remotes. */
  takeOver: v.optional(field.flag),
}

export const sealFields = {
  ...backlogFields,
  count: field.integer(1, MAX_FORWARDED_JOBS),
  itemBytes: bytes,
  /** A job that is larger goes alone. */
  batchBytes: bytes,
}

export const acceptFields = {
  ...batchName,
  number: field.integer(1, Number.MAX_SAFE_INTEGER),
  /** The time by the sender's clock. */
  sentAt: v.optional(instant),
  jobs: perPosition(job),
  items: perPosition(field.payload),
}

export const settleFields = {
  ...batchName,
  partition: v.optional(field.integer(0)),
  to: field.name,
  verdict: v.nullable(verdict),
}

export type ForwardedParent = v.InferOutput<typeof parent>
export type ForwardedJob = v.InferOutput<typeof job>
export type Verdict = v.InferOutput<typeof verdict>

export interface SealedBatch {
  source: string
  token: string
  number: number
  /** Only for the local queue, which needs it to settle the batch. */
  partition?: number
  jobs: ForwardedJob[]
  items: Payload[]
}

export interface ForwardingResults {
  route: undefined
  backlog: Backlog
  /** A batch, or why there is none. */
  seal: SealedBatch | { paused: boolean }
  /** `null` if the source has since sent a later batch, or another of the same number. */
  accept: Verdict | null
  settle: undefined
}
