import type { JobError } from '../../api/job.ts'
import { DEFAULT_MAX_ATTEMPTS } from '../../limits.ts'
import { type BackoffPolicy, DEFAULT_BACKOFF, nextPauseMs } from '../../time/backoff.ts'
import type { JobRecord } from '../job-record.ts'
import type { Transaction } from '../transaction.ts'
import { fail, supersede } from './endings.ts'
import { leaveGroup } from './groups.ts'
import { admit, enqueue, rankAt, setEta } from './placement.ts'

/** A browser does not always say when its network is back, so the pause stays short. */
const OFFLINE_BACKOFF: BackoffPolicy = { ...DEFAULT_BACKOFF, maxMs: 60_000 }
/** For how long after its last attempt a held job gets its place back when the network returns. */
const OFFLINE_MEMORY_MS = 30 * 86_400_000

/** The pause after the failure that the job is about to count. */
export function backoffMs(tx: Transaction, job: JobRecord): number {
  return nextPauseMs(job.backoff ?? DEFAULT_BACKOFF, job.failures ?? 0, tx.environment.random)
}

/** Ends a lease without counting a failure. With no delay the job keeps its place. */
export async function release(tx: Transaction, job: JobRecord, delayMs = 0): Promise<void> {
  if (job.successor) return supersede(tx, job)
  tx.emit('released', job.id)
  await requeue(tx, job, delayMs)
}

/** Releases a job whose request got no answer, until a pause has passed or the network returns. */
export async function holdOffline(tx: Transaction, job: JobRecord, error: JobError): Promise<void> {
  const earlier = job.offlineAttempts ?? 0
  // Not the job's own backoff: one of 0 would spin for as long as the device is offline.
  const pauseMs = nextPauseMs(OFFLINE_BACKOFF, earlier, tx.environment.random)
  Object.assign(job, { offlineAttempts: earlier + 1, reason: 'offline', error })
  tx.table('offline').set(job.id, '', tx.now + OFFLINE_MEMORY_MS)
  await release(tx, job, pauseMs)
}

/** Ends a lease as a failure. The job comes back after `delayMs`, if it has attempts left. */
export async function failAttempt(
  tx: Transaction,
  job: JobRecord,
  error: JobError,
  delayMs: number | 'never',
): Promise<void> {
  if (job.successor) return supersede(tx, job)
  job.failures = (job.failures ?? 0) + 1
  job.offlineAttempts = undefined
  const maxAttempts = (job.maxAttempts ?? DEFAULT_MAX_ATTEMPTS) || Infinity
  if (delayMs === 'never' || job.failures >= maxAttempts) return fail(tx, job, error)
  job.error = error
  tx.emit('retrying', job.id)
  await requeue(tx, job, delayMs)
}

async function requeue(tx: Transaction, job: JobRecord, delayMs: number): Promise<void> {
  job.lease = undefined
  if (delayMs === 0) return admit(tx, job)
  job.firstRank ??= job.rank
  setEta(tx, job, tx.now + delayMs, true)
  job.rank = rankAt(tx, job.eta)
  if (job.isSlot) await leaveGroup(tx, job)
  await enqueue(tx, job)
}
