import type { JobEventType, Stats } from '../api/job.ts'
import type { WireError } from '../errors.ts'
import type { Bytes } from '../storage/store.ts'
import type { Operation } from './operations.ts'

/** An engine also serves callers of earlier versions, which outlive a deploy. */
export const PROTOCOL_VERSION = 2

/**
 * An encoded item, whose first character or byte names its encoding. As text it has no line break
 * and at most `MAX_INLINE_CHARS` characters. Apart from these bytes, every message is plain JSON.
 */
export type Payload = string | Bytes

/** The calls that one `Queue` gathered. The engine runs them in order. */
export interface Batch {
  protocol: number
  operations: Operation[]
  /**
   * Who sends it: the holder of its leases, and the owner of its receipt. A session has one batch
   * in flight, so each new `number` confirms the last, and one seen before is answered from the
   * receipt. Without a `number` there is no receipt.
   */
  session?: string
  number?: number
  /**
   * For a request with an `Idempotency-Key`: stands for its content. A repeat with another digest is
   * refused, and a request that failed or took nothing may be tried again.
   */
  digest?: string
  /** Set when an earlier copy may still be on its way. */
  resent?: boolean
  /** The queue's id from an earlier reply. If it has been destroyed since, the answer is `CLOSED`. */
  instance?: string
  /** The caller's zone. Default UTC. */
  timeZone?: string
  /**
   * Set for one of this many shards. The batch is refused whole if the queue stores another count,
   * or, with `NOT_FOUND`, none.
   */
  shards?: number
  /** Applied first. If they are invalid, the whole batch is refused. */
  settings?: unknown
}

export type Outcome = { value?: unknown; error?: undefined } | { error: WireError }

export interface Answer {
  error?: undefined
  /** Absent while the queue does not exist. */
  instance?: string
  commit: number
  /** Fewer than the operations, but at least one, when the rest must be sent in another batch. */
  outcomes: Outcome[]
  /** Damage that the engine has met, for the caller's `onError`. */
  warnings?: WireError[]
}

export type Reply = Answer | { error: WireError }

export type EngineStats = Omit<Stats, 'transport'>

/**
 * Consecutive events of one type, with the ids of their jobs. `overdue` is only for consumers, and
 * asks them to renew those jobs' leases.
 */
export type EventRun = [type: JobEventType | 'cleared' | 'missed' | 'overdue', ids: string[]]

/** The state of a queue after a commit. It is only a hint: it hands out no job. */
export interface Notice {
  /** Absent while the queue does not exist. */
  instance?: string
  commit: number
  /** The names of the jobs that a take would find now, with `''` for jobs that have none. */
  available: string[]
  /** Whether the queue's `concurrency` is used up, so that only `pop` would find them. */
  saturated: boolean
  /** Whether a take in this commit fell short, so that a caller may now be waiting. */
  turnedAway?: boolean
  /** Left out for those who watch only for `hints`. */
  stats?: EngineStats
  events: EventRun[]
}

/** `hints` is what a consumer needs: word that can end its wait, and of jobs taken away from it. */
export type WatchLevel = 'hints' | 'events'
