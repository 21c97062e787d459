import * as v from 'valibot'
import * as field from './fields.ts'
import { instant, perParent, policyFields } from './job-fields.ts'
import type { Payload } from './messages.ts'

/** Leaves room for the jobs of a long life in a key that holds up to 2.8e12. */
export const MAX_ORDER = 1e12

const order = field.integer(0, MAX_ORDER)
const tally = v.optional(field.integer(0))

const job = v.strictObject({
  id: field.id,
  state: field.state,
  ...policyFields,
  createdAt: instant,
  eta: instant,
  expires: v.optional(instant),
  finishedAt: v.optional(instant),
  /** In a queue that forwards to several places: where this job goes. */
  destination: v.optional(field.destination),
  attempt: tally,
  failures: tally,
  revision: tally,
  error: v.optional(field.jobError),
  reason: v.optional(field.text(1000)),
  progress: v.optional(field.value),
  result: v.optional(field.value),

  /** The time that orders it, if that is not `eta`, and what breaks ties. */
  rank: v.optional(instant),
  order,
  /** The same two for its group, where they differ. */
  groupRank: v.optional(instant),
  groupOrder: v.optional(order),
  /** Whether its group waits for it though it is not due or has failed, and whether it has begun. */
  holdsPlace: v.optional(field.flag),
  keepsHead: v.optional(field.flag),
  after: perParent(field.id),
  /** Those of `after` that are done or cancelled. */
  endedParents: perParent(
    v.strictObject({
      id: field.id,
      ended: v.picklist(['done', 'cancelled'], "must be 'done' or 'cancelled'"),
      result: v.optional(field.value),
    }),
  ),
  hasDependants: v.optional(field.flag),
})

const rememberedKey = v.strictObject({ key: field.name, id: field.id, rememberedUntil: instant })

export const dumpFields = {
  /** From the first page. Jobs that were pushed since are left out. */
  lastOrder: v.optional(order),
  /** The page after this id, or else just the job with the id `only`. */
  cursor: v.optional(field.id),
  only: v.optional(field.id),
}

export const dumpKeysFields = { cursor: v.optional(field.name) }

export const restoreFields = {
  /** The export's id. A job of one export is added once, even if it has been consumed since. */
  from: v.optional(field.id),
  jobs: field.perJob(job),
  items: field.perJob(field.payload),
  keys: v.optional(field.perJob(rememberedKey)),
  /** Whether to hold deliveries for a while, since jobs yet to come may belong ahead of these. */
  hold: v.optional(field.flag),
  ignoreMaxLength: v.optional(field.flag),
}

export type DumpedJob = v.InferOutput<typeof job>
export type RememberedKey = v.InferOutput<typeof rememberedKey>

export interface Dump {
  jobs: DumpedJob[]
  items: Payload[]
  /** For each job, the parents that it still needs, and whether they were pushed since. */
  parents: [id: string, isNew: boolean][][]
  /** Jobs that were pushed since, but have replaced one of this page. */
  successors: string[]
  lastOrder: number
  cursor?: string
}

export interface TransferResults {
  dump: Dump
  dumpKeys: { keys: RememberedKey[]; cursor?: string }
  /** How many of the jobs were added. */
  restore: number
}
