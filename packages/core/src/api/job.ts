/** A value of one of the `Temporal` classes. */
interface Temporal<Class extends string> {
  readonly [Symbol.toStringTag]: `Temporal.${Class}`
}

/** Milliseconds, a `Temporal.Duration`, or text such as `'30 seconds'` or `'5m'`. */
export type Duration = number | string | Temporal<'Duration'>

/** A `Date`, epoch milliseconds, a `Temporal` value, or text such as `'next Monday'`. */
export type Time =
  | Date
  | number
  | string
  | Temporal<'Instant' | 'ZonedDateTime' | 'PlainDateTime' | 'PlainDate' | 'PlainTime' | 'Duration'>

/** Every state that a job can be in. */
export const JOB_STATES = ['delayed', 'blocked', 'ready', 'reserved', 'done', 'failed'] as const

/** Where a job stands. `blocked` is due, but behind its group or a job that it waits for. */
export type JobState = (typeof JOB_STATES)[number]

/** Names a job by its id, or by the `key` that it was pushed with. */
export type JobRef = string | { key: string }

/** The error of a job's last failed attempt. */
export interface JobError {
  name: string
  message: string
  stack?: string
  /** Another `JobError` if the cause was an error, and otherwise its JSON. */
  cause?: unknown
  /** The inner errors of an `AggregateError`. */
  errors?: unknown[]
  /** The error's own plain fields, such as `code` and `status`. */
  [field: string]: unknown
}

/** A job without its item. Times are epoch milliseconds. */
export interface JobInfo {
  id: string
  queue: string
  state: JobState
  name?: string
  /** When it is, or was, due. */
  eta: number
  priority: number
  /** How many times it has been delivered, releases included. 1 during the first delivery. */
  attempt: number
  /** How many deliveries have failed since it was pushed or last retried by hand. */
  failures: number
  maxAttempts: number
  /** How many times its item has been replaced or corrected. */
  revision: number
  createdAt: number
  finishedAt?: number
  /** While reserved: when the lease ends. */
  leaseEnds?: number
  expires?: number
  key?: string
  group?: string
  after?: string[]
  /** On a delivered job: the results of the jobs in `after`, in the same order. */
  results?: unknown[]
  error?: JobError
  /** Why it is held: `'offline'`, or what its consumer said on releasing it. */
  reason?: string
  progress?: unknown
  result?: unknown
}

/** A job as it stood when it was read. */
export interface Job<T = unknown> extends JobInfo {
  item: T
}

/** What `cancel` or `reschedule` found. `failed` and `done` are jobs that had ended and were kept. */
export type Found = 'waiting' | 'running' | 'failed' | 'done' | 'missing'

/** A queue's counts and condition at one moment. */
export interface Stats extends Record<JobState, number> {
  /** Every job that is not done, failed ones included: the number for an "unsent" badge. */
  outstanding: number
  /** Running totals since the queue was made. */
  totals: { pushed: number; done: number; failed: number }
  /** How many jobs have been lost to damaged storage since the queue was made. */
  lost: number
  paused: false | { until?: number; reason?: string }
  settings: StoredSettings
  /** How this `Queue` reaches its engine. */
  transport: 'direct' | 'shared-worker' | 'rpc' | 'http' | 'websocket'
}

/** A queue's settings, with durations in milliseconds. */
export interface StoredSettings {
  keep?: { age?: number; count?: number }
  concurrency?: number
  rateLimit?: { max: number; per: number }
  maxLength?: number
  groupFailure?: 'block' | 'continue'
  shards?: number
}

/** What can happen to a job. `retrying` is a failed attempt; `failed` is for good. */
export type JobEventType =
  | 'pushed'
  | 'updated'
  | 'reserved'
  | 'progress'
  | 'released'
  | 'retrying'
  | 'done'
  | 'failed'
  | 'cancelled'
  | 'superseded'

/** `missed` stands for events that were dropped, such as while offline. Counts are never stale. */
export type QueueEvent = { type: JobEventType; id: string } | { type: 'cleared' | 'missed' }

/** A registered schedule. */
export interface Schedule<T = unknown> {
  name: string
  item: T
  cron?: string
  timeZone?: string
  every?: number
  /** Its next slot. */
  nextAt: number
}
