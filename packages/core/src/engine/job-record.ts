import type { JobError, JobState } from '../api/job.ts'
import { DEFAULT_MAX_ATTEMPTS } from '../limits.ts'
import type { WireJob } from '../protocol/operations.ts'
import type { BackoffPolicy } from '../time/backoff.ts'

export const DEFAULT_PRIORITY = 100

/** The end of a lease that has none. */
export const NEVER = 2e15

export interface LeaseRecord {
  token: string
  /** Absent in a sealed batch, which no tab owns. */
  holder?: string
  ends: number
  lengthMs: number
  /** Set if the holder renews it for as long as it lives, as `work` does. */
  renewedAt?: number
  /** When to ask that holder for a renewal, if none has come. Absent once it has been asked. */
  remindAt?: number
  /** That holder last spoke from a hidden page, so its silence is no fault of the job. */
  isHidden?: boolean
  /** For a job that is being forwarded: what to restore if the remote does not take it. */
  sealed?: { isDelayed?: boolean; expires?: number }
}

/** What a push's options leave on a job. */
export interface JobPolicy {
  priority: number
  name?: string
  key?: string
  replace?: boolean
  /** A replacement that was given the default priority, as opposed to none. */
  resetsPriority?: boolean
  maxDelayMs?: number
  rememberMs?: number
  group?: string
  inOrder?: boolean
  /** A schedule added it, so it holds up its group only while it runs. */
  isSlot?: boolean
  groupFailure?: 'block' | 'continue'
  after?: string[]
  /** 0 for no limit. */
  maxAttempts?: number
  backoff?: BackoffPolicy
}

/** A job as the engine keeps it. Absent counts are 0. */
export interface JobRecord extends JobPolicy {
  id: string
  state: JobState
  /** The payload's text, or a reference to a blob. */
  item: string
  createdAt: number
  eta: number
  /** Set while `eta` is the end of a wait of this length, such as a delay or a backoff. */
  waitMs?: number
  /** What `eta` was before the clock stepped back, in case it steps forward again. */
  etaBeforeStep?: number
  /** The time that orders it. Unlike `eta` it never runs backwards, nor ahead of a parent's. */
  rank: number
  /** Breaks ties in `rank`. */
  seq: number
  /** Its rank before backoff moved it, which `retry` restores. */
  firstRank?: number
  /** No attempt starts from then on. */
  expires?: number
  isExpiryRelative?: boolean
  attempt?: number
  failures?: number
  revision?: number
  /** How many attempts in a row have found no network. */
  offlineAttempts?: number
  lease?: LeaseRecord
  /** The renewed lease that it last had, which its holder can take up again while the job waits. */
  lapsed?: Pick<JobRecord, 'lease' | 'failures' | 'error'>
  error?: JobError
  reason?: string
  progress?: string
  result?: string
  finishedAt?: number

  /** Keys and groups are separate in each partition. Absent for partition 0. */
  partition?: number
  /** Where it stands in its group, while it is a member. */
  place?: string
  /** It started as the head of its group, or took over from a job that had. None may pass it. */
  keepsHead?: boolean
  awaitsParents?: boolean
  /** Set while jobs name it in `after` and may need its outcome. `pinsOn` counts them. */
  pins?: number
  /** The running job with the same key, which must end first. */
  behind?: string
  /** The job that replaces this one. This one is never tried again. */
  successor?: string
  /** Set if another queue forwarded it, and may ask much later whether it was done. */
  source?: string
  /** Its outcome, result included, is kept for dependants that have yet to arrive. */
  keepsOutcome?: boolean
  /** Its `seq` came with it from an export, and may be another job's too. */
  isImported?: boolean
  /** The value of `Meta.era` when it entered its state. */
  era?: number

  /** Where its row is now. Not stored. */
  row?: { table: string; key: string; name?: string; revision?: number }
  /** Its key in the `expiries` table, while it has one. Not stored. */
  expiryKey?: string
}

export function encodeJob(job: JobRecord): string {
  const { id, seq, priority, eta, rank, createdAt, item, state, row, expiryKey, ...rest } = job
  return `${JSON.stringify([id, seq, priority, eta, rank - eta, eta - createdAt, rest])}\t${item}`
}

export function decodeJob(state: JobState, table: string, key: string, text: string): JobRecord {
  const tab = text.indexOf('\t')
  const [id, seq, priority, eta, lag, lead, rest] = JSON.parse(text.slice(0, tab))
  const item = text.slice(tab + 1)
  const row = { table, key, name: rest.name, revision: rest.revision }
  return {
    id,
    state,
    item,
    priority,
    eta,
    rank: eta + lag,
    createdAt: eta - lead,
    seq,
    row,
    ...rest,
  }
}

export function hasEnded(job: JobRecord): boolean {
  return job.state === 'done' || job.state === 'failed'
}

export function isWaiting(job: JobRecord): boolean {
  return job.state !== 'reserved' && !hasEnded(job)
}

const POLICY_FIELDS = [
  'name',
  'key',
  'replace',
  'maxDelayMs',
  'rememberMs',
  'group',
  'inOrder',
  'isSlot',
  'groupFailure',
  'maxAttempts',
  'backoff',
] as const

/** The part of a job's policy that means the same in any queue. */
export function policyOf(job: JobPolicy): Omit<JobPolicy, 'after'> {
  const policy = { priority: job.priority }
  for (const field of POLICY_FIELDS) {
    if (job[field] !== undefined) Object.assign(policy, { [field]: job[field] })
  }
  return policy
}

const OPTIONAL_FIELDS = [
  'name',
  'key',
  'group',
  'after',
  'expires',
  'finishedAt',
  'error',
  'reason',
  'progress',
  'result',
] as const

export function toWireJob(job: JobRecord): WireJob {
  const wire: WireJob = {
    id: job.id,
    state: job.state,
    eta: job.eta,
    priority: job.priority,
    attempt: job.attempt ?? 0,
    failures: job.failures ?? 0,
    maxAttempts: job.maxAttempts ?? DEFAULT_MAX_ATTEMPTS,
    revision: job.revision ?? 0,
    createdAt: job.createdAt,
  }
  if (job.lease) wire.leaseEnds = job.lease.ends
  for (const field of OPTIONAL_FIELDS) {
    if (job[field] !== undefined) Object.assign(wire, { [field]: job[field] })
  }
  return wire
}
