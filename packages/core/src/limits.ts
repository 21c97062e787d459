const KIB = 1024
const MIB = 1024 * KIB

/** The limits that differ by platform. */
export interface SizeLimits {
  /** One encoded item. */
  itemBytes: number
  /** The items of one call, or of one reply. */
  callBytes: number
}

export const LOCAL_LIMITS: SizeLimits = { itemBytes: 100 * MIB, callBytes: 128 * MIB }
/** An RPC or WebSocket message holds 32 MiB, and the object has 128 MB of memory. */
export const EDGE_LIMITS: SizeLimits = { itemBytes: 16 * MIB, callBytes: 24 * MIB }

export const MAX_JOBS_PER_CALL = 10_000
export const MAX_OPERATIONS_PER_BATCH = 10_000
/** A queue name, job name, key, group or schedule name, in UTF-8. */
export const MAX_NAME_BYTES = 256
/** A result, a progress value, a stored error or a schedule's item. */
export const MAX_VALUE_BYTES = 64 * KIB
export const MAX_NESTING = 100
export const MAX_PARENTS = 100
/** Making them takes two requests for each, and a Worker may make 1,000 in all. */
export const MAX_SHARDS = 256
/** Each job name has a table of its own, so that a consumer can pass over the ones it lacks. */
export const MAX_JOB_NAMES = 1000
/** Longer items travel as bytes and are stored apart from their jobs. */
export const MAX_INLINE_CHARS = 8 * KIB

/** For how long `result` and `after` can name a job that has ended. */
export const OUTCOME_LIFE_MS = 30 * 86_400_000
/** Past this the oldest outcomes are dropped, but none that is younger than `OUTCOME_GRACE_MS`. */
export const OUTCOME_BUDGET_BYTES = 16 * MIB
export const OUTCOME_GRACE_MS = 5 * 60_000

/** The jobs of one forwarded batch. */
export const MAX_FORWARDED_JOBS = 1000
/** For how long a queue remembers a source that it does not hear from, and what that may ask. */
export const FORWARDING_MEMORY_MS = 180 * 86_400_000

/** A smaller number is never a time. As milliseconds this is in 1973, and as seconds in 5138. */
export const EARLIEST_TIME_MS = 1e11

export const DEFAULT_LEASE_MS = 30_000
/** With the default backoff, these take over three days. */
export const DEFAULT_MAX_ATTEMPTS = 120
