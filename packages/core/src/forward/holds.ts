import { QueueError } from '../errors.ts'
import type { Random } from '../random.ts'
import { type BackoffPolicy, nextPauseMs } from '../time/backoff.ts'
import type { ForwardHold } from './types.ts'

const BACKOFF: BackoffPolicy = { initialMs: 200, maxMs: 30_000, factor: 2, jitter: 0.25 }

export function pauseMsAfter(failures: number, random: Random): number {
  return nextPauseMs(BACKOFF, failures - 1, random)
}

export function holdOf(error: QueueError): ForwardHold {
  // A call that may have arrived wraps whatever went wrong with it.
  const { code, cause } =
    error.code === 'OUTCOME_UNKNOWN' && error.cause instanceof QueueError ? error.cause : error
  if (code === 'UNAUTHORIZED') return 'unauthorized'
  if (code === 'QUEUE_FULL' || code === 'STORAGE_FULL') return 'full'
  if (code !== 'UNAVAILABLE' && code !== 'OUTCOME_UNKNOWN') return 'error'
  // This is how fetch fails when the line does.
  return cause instanceof TypeError ? 'offline' : 'unavailable'
}
