import { keyAfter } from '../../storage/run.ts'
import { type JobRecord, NEVER } from '../job-record.ts'
import { timeKey } from '../layout.ts'
import { type Meta, statsOf } from '../meta.ts'
import type { Transaction } from '../transaction.ts'
import { type HeldJob, prolong } from './leases.ts'
import type { Timer } from './timers.ts'

// When a clock that was fast is put right, whatever was to last for a length of time would last
// that much longer. So its end moves back with the clock. Times that were named stay as they are,
// and so does `expires`: if it was the step back that was wrong, jobs would then fail too soon.

type Step = NonNullable<Meta['step']>

/** Begins a step's cursor while it is among the reserved jobs, and not yet the delayed ones. */
const AMONG_LEASES = 'leases:'

/** A smaller step back is sat out. */
const LEAST_STEP_MS = 2000

/** A longer gap between two commits may be a leap of the clock. Waiting out a doubt is none. */
const LEAST_LEAP_MS = 4 * 60_000
/** Longer than a caller resends for. */
const DOUBT_MS = 3 * 60_000

/**
 * After a leap forward, a receipt that is seconds old looks as if it had expired. So for a while
 * nothing that expired during the gap is dropped.
 */
export function doubtOf(tx: Transaction, expectedNow: number): Meta['doubt'] {
  const {
    now,
    meta: { doubt },
  } = tx
  if (tx.environment.hasTrueClock) return undefined
  // A round with no commit may have seen a leap. A timer settles that only by outlasting the doubt.
  const seenUntil = tx.map.doubt?.until ?? 0
  const isUnsettled = seenUntil !== doubt?.until && expectedNow < seenUntil
  const time = Math.max(tx.meta.time, isUnsettled ? 0 : expectedNow)
  // A doubt that has not run its course outlasts any further step, in either direction.
  const open = doubt && time < doubt.until ? doubt : undefined
  const hasLeapt = time > 0 && now - time > LEAST_LEAP_MS
  const until = now + DOUBT_MS
  if (hasLeapt) {
    // Past a restart it lasts for one more gap, or visits that are all short would never end it.
    const { idSuffix: engine, startedAt } = tx.environment
    const wasRunning = open?.engine === engine || startedAt <= time
    const since = (wasRunning ? open?.since : open?.lastGap) ?? time
    return { since: Math.min(since, time), until, lastGap: time, engine }
  }
  if (open && until < open.until) return { ...open, since: Math.min(open.since, now), until }
  return open && now < open.until ? open : undefined
}

/** Notices that the clock has stepped back. `expectedNow` is what a timer says that it should be. */
export async function followClock(tx: Transaction, expectedNow: number): Promise<void> {
  const { meta, now } = tx
  const fromTime = Math.max(meta.time, expectedNow)
  const byMs = fromTime - now
  if (byMs > LEAST_STEP_MS) {
    meta.time = now
    meta.lead += byMs
    meta.cascadesAt = Math.max(0, meta.cascadesAt - byMs)
    // Waits that an earlier step has yet to reach move by both.
    const earlier = meta.step
    meta.step = {
      fromTime: Math.max(fromTime, earlier?.fromTime ?? 0),
      byMs: byMs + (earlier?.byMs ?? 0),
      cursor: AMONG_LEASES + timeKey(now),
    }
    if (meta.paused && meta.paused.until !== undefined && meta.isPauseRelative) {
      meta.paused = { ...meta.paused, until: meta.paused.until - byMs }
    }
  }
  if (meta.stamp - now - meta.lead > LEAST_STEP_MS) meta.lead = meta.stamp - now
  if (meta.lead > 0 && statsOf(meta).outstanding === 0) Object.assign(meta, { lead: 0, stamp: 0 })
}

/** Moves one slice of the leases, and says whether that was the last. */
async function shortenLeases(tx: Transaction, step: Step): Promise<boolean> {
  const range = { from: step.cursor.slice(AMONG_LEASES.length), to: timeKey(NEVER) }
  const jobs = await tx.jobs.slice('reserved', range)
  const lastKey = jobs.at(-1)?.row?.key
  for (const job of jobs as HeldJob[]) {
    const { ends, lengthMs, renewedAt } = job.lease
    // It was taken since the step, or is no longer than it should be.
    if (ends - tx.now <= lengthMs) continue
    prolong(tx, job.lease, Math.max(ends - step.fromTime, renewedAt === undefined ? 0 : lengthMs))
    tx.jobs.save(job)
  }
  if (lastKey === undefined || jobs.length === tx.meta.counts.reserved) return true
  tx.meta.step = { ...step, cursor: AMONG_LEASES + keyAfter(lastKey) }
  return false
}

async function shortenWaits(tx: Transaction, step: Step): Promise<void> {
  const jobs = await tx.jobs.slice('delayed', { from: step.cursor })
  const lastKey = jobs.at(-1)?.row?.key
  const isLast = lastKey === undefined || jobs.length === tx.meta.counts.delayed
  tx.meta.step = isLast ? undefined : { ...step, cursor: keyAfter(lastKey) }
  for (const job of jobs) {
    // A wait that began at a time now past may have begun before the clock went wrong.
    if (job.waitMs === undefined || job.eta - job.waitMs <= tx.now) continue
    moveWait(job, Math.min(job.eta - step.byMs, waitEndOf(tx, job)))
    tx.jobs.save(job)
  }
}

/** Moves the ends of the leases, and then of the waits, that began before the step. */
export const clockStep: Timer = {
  dueAt: ({ meta, now }) => (meta.step ? now : Infinity),
  async run(tx) {
    const step = tx.meta.step as Step
    if (!step.cursor.startsWith(AMONG_LEASES)) return shortenWaits(tx, step)
    if (await shortenLeases(tx, step)) await shortenWaits(tx, { ...step, cursor: timeKey(tx.now) })
  },
}

/**
 * A job's `eta`, but never further off than the length of its wait. A step passes over the jobs
 * that are being forwarded, so they need this when they are sent or put back.
 */
export function waitEndOf(tx: Transaction, { eta, waitMs = Infinity }: JobRecord): number {
  return Math.min(eta, tx.now + waitMs)
}

/** Ends a job's wait at `eta`, in a way that `undoStep` can take back. */
export function moveWait(job: JobRecord, eta: number): void {
  if (eta !== job.eta) job.etaBeforeStep ??= job.eta
  job.eta = eta
}

/**
 * For a job that has fallen due. If it was the step back that was wrong, and the clock has stepped
 * forward again, the job gets its first `eta` back. True if it is not due after all.
 */
export function undoStep(tx: Transaction, job: JobRecord): boolean {
  const { etaBeforeStep: eta, waitMs = 0 } = job
  if (eta === undefined) return false
  job.etaBeforeStep = undefined
  // A wait that ends on time shows that the clock has stayed where the step put it.
  const isOnTime = tx.now - job.eta <= LEAST_STEP_MS
  if (isOnTime || eta <= tx.now || eta - waitMs > tx.now) return false
  job.eta = eta
  tx.jobs.save(job)
  return true
}
