import type { Clock } from '../time/clock.ts'
import type { Duration, JobState, Time } from './job.ts'

/** A pause between attempts that grows. */
export interface Backoff {
  /** The first pause. Default 1 second. */
  initial?: Duration
  /** The longest pause. Default 1 hour. */
  max?: Duration
  /** What each pause is multiplied by. Default 2. */
  factor?: number
  /** The share of a pause, 0 to 1, that may be cut at random. Default 0.25. */
  jitter?: number
}

/** How a job is queued. */
export interface PushOptions {
  /** When it is due. Default: at once. */
  eta?: Time | null
  /** The IANA zone for calendar phrases. Default: the caller's. */
  timeZone?: string
  /** In place of `eta`: how long from now. */
  delay?: Duration
  /** An integer; lower goes first. Default 100. */
  priority?: number
  /** The kind of job. Consumers can take only the `names` that they know. */
  name?: string
  /** While a job with this key is unfinished, another push returns its id and adds nothing. */
  key?: string
  /** With `key`: replace the waiting job's item and time, so that the last edit wins. */
  replace?: boolean
  /** With `key`: replacing never puts the job off past this long after its first push. */
  maxDelay?: Duration
  /** With `key`: go on ignoring pushes for this long after the job is done. */
  remember?: Duration
  /** Jobs of one group run one at a time, by due time and then push order. */
  group?: string
  /** With `group`: the job takes its turn by its push, so later ones wait out its delay. */
  inOrder?: boolean
  /** For this job, overrides the queue's setting of the same name. */
  groupFailure?: 'block' | 'continue'
  /** Ids of jobs in this queue that must be done first. */
  after?: readonly string[]
  /** No attempt starts after this time, or this duration from the push. The job fails instead. */
  expires?: Time | Duration
  /** Default 120, which with the default backoff lasts over three days. `Infinity` is allowed. */
  maxAttempts?: number
  /** A fixed pause between attempts, or one that grows. */
  backoff?: Duration | Backoff
}

/** Stored with the queue, for every tab and client. `null` removes a setting. */
export interface Settings {
  /** Retain done jobs: for an age, up to a number, or with `true` until cleared. */
  keep?: boolean | { age?: Duration; count?: number } | null
  /** The most jobs reserved at once. */
  concurrency?: number | null
  /** The most jobs delivered in any stretch of `per`. */
  rateLimit?: { max: number; per: Duration } | null
  /** Refuse pushes beyond this many unfinished jobs. Nothing is ever evicted. */
  maxLength?: number | null
  /** Whether a job that fails for good blocks the rest of its group. Default `'block'`. */
  groupFailure?: 'block' | 'continue' | null
}

/** Your own encoding for items, such as instances of your classes. */
export interface Codec<T> {
  /** Stored beside each item, so that no other codec is ever given it. */
  name: string
  /** Returns any value that is itself a valid item, such as a string or bytes. */
  encode(item: T): unknown
  /** Makes the item again from what `encode` returned. */
  decode(encoded: unknown): T
}

/** What every `openQueue` takes. Push options given here are defaults for each job. */
export interface QueueOptions<T = unknown>
  extends Omit<PushOptions, 'eta' | 'key' | 'after' | 'replace' | 'remember' | 'maxDelay'> {
  /** The default for `pop` and `reserve`. */
  wait?: Duration
  /** The default for `reserve` and `work`. */
  lease?: Duration
  /** Applied with the first call, but only those that differ from what was last given here. */
  settings?: Settings
  codec?: Codec<T>
  /** Hears errors that no call can throw, such as a consumer's. Default: `console.error`. */
  onError?: (error: unknown) => void
}

/** For queues whose engine runs in the caller's own thread. */
export interface LocalQueueOptions<T = unknown> extends QueueOptions<T> {
  clock?: Clock
}

/** How `pop` takes a job. */
export interface TakeOptions {
  /** How long to wait for a job to be due. Default 0. `Infinity` is allowed. */
  wait?: Duration
  /** Ends the wait; the call rejects with the signal's reason, and takes no job. */
  signal?: AbortSignal
  /** Take only jobs with these names. `''` stands for jobs with none. */
  names?: readonly string[]
}

/** How `reserve` takes a job. */
export interface ReserveOptions extends TakeOptions {
  /** How long the job is yours. Default 30 seconds. */
  lease?: Duration
}

/** How a job is given back. */
export interface ReleaseOptions {
  /** Without one, the job keeps its place. */
  delay?: Duration
  priority?: number
  /** Shown as `job.reason`. */
  reason?: string
}

/** How a consumer runs. */
export interface WorkOptions extends Omit<ReserveOptions, 'wait' | 'signal'> {
  /** Handlers running at once. Default 1. */
  concurrency?: number
  /** Fail an attempt, and abort its signal, after this long. Default: none. */
  timeout?: Duration
  /** Stop after this many jobs. */
  limit?: number
  /** Stop once no job is due and none is running, instead of waiting. */
  untilEmpty?: boolean
  /** Stops the consumer, as `stop()` does. */
  signal?: AbortSignal
  /** Hears each handler's error, and trouble with the connection. Default: the queue's. */
  onError?: (error: unknown, job?: { id: string }) => void
}

/** Which jobs `list` returns. */
export interface ListOptions {
  state?: JobState
  group?: string
  /** From the page before. */
  cursor?: string
  /** Default 100. */
  limit?: number
  /** `false` leaves the items out, which is much cheaper when they are large. */
  items?: boolean
}

/** A repeating job: give either `cron` or `every`. */
export interface ScheduleOptions<T>
  extends Pick<PushOptions, 'priority' | 'name' | 'group' | 'maxAttempts' | 'backoff'> {
  item: T
  /** Five fields, or six with seconds first. */
  cron?: string
  /** For `cron`. Default UTC. */
  timeZone?: string
  every?: Duration
  /** No attempt at a slot's job starts later than this after the slot. */
  expires?: Duration
}
