import type { Duration } from '../api/job.ts'
import type { Backoff } from '../api/options.ts'
import type { Random } from '../random.ts'
import { toMilliseconds } from './duration.ts'

export interface BackoffPolicy {
  initialMs: number
  maxMs: number
  factor: number
  jitter: number
}

export const DEFAULT_BACKOFF: BackoffPolicy = {
  initialMs: 1000,
  maxMs: 60 * 60_000,
  factor: 2,
  jitter: 0.25,
}

/** Works out a `backoff` option. */
export function backoffOf(backoff: Duration | Backoff, defaults = DEFAULT_BACKOFF): BackoffPolicy {
  if (typeof backoff !== 'object' || Symbol.toStringTag in backoff) {
    const pauseMs = toMilliseconds(backoff, 'backoff')
    return { initialMs: pauseMs, maxMs: pauseMs, factor: 1, jitter: 0 }
  }
  const { initial, max, factor = defaults.factor, jitter = defaults.jitter } = backoff
  const initialMs = toMilliseconds(initial ?? defaults.initialMs, 'backoff.initial')
  const maxMs = toMilliseconds(max ?? Math.max(initialMs, defaults.maxMs), 'backoff.max')
  return { initialMs, maxMs, factor, jitter }
}

/** The next pause, when there have been `earlier` ones. */
export function nextPauseMs(policy: BackoffPolicy, earlier: number, random: Random): number {
  const { initialMs, maxMs, factor, jitter } = policy
  if (initialMs === 0) return 0
  return Math.ceil(Math.min(initialMs * factor ** earlier, maxMs) * (1 - jitter * random()))
}
