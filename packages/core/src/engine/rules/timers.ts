import type { JobError } from '../../api/job.ts'
import { Deferred } from '../call.ts'
import { isWaiting, type JobRecord } from '../job-record.ts'
import { timeKey } from '../layout.ts'
import type { Ending, OutcomeTable } from '../outcomes.ts'
import { SLICE, type Transaction } from '../transaction.ts'
import { cascades, reviewDependants } from './cascades.ts'
import { clockStep, doubtOf, followClock, undoStep } from './clock-steps.ts'
import { fail, remove } from './endings.ts'
import type { KeyHolder } from './keys.ts'
import { leases } from './leases.ts'
import { admit, rankAt } from './placement.ts'
import { clockReset, slots } from './schedules.ts'
import { expireStarts, rateOpensAt } from './throttle.ts'
import { walks } from './walks.ts'

/** Something that happens as time passes. */
export interface Timer {
  dueAt(tx: Transaction): Promise<number> | number
  /** Does one slice of what is due. */
  run(tx: Transaction): Promise<void> | void
}

/** The error of a job that has reached its `expires`. */
export function expiredError({ attempt, error }: JobRecord): JobError {
  if (!attempt) return { name: 'Expired', message: 'It expired before it was started.' }
  const why = error ? ` Its last attempt failed: ${error.message.slice(0, 300)}` : ''
  return { name: 'Expired', message: `It expired before it was tried again.${why}` }
}

const pause: Timer = {
  dueAt: ({ meta }) => (meta.paused ? (meta.paused.until ?? Infinity) : Infinity),
  run(tx) {
    tx.meta.paused = false
  },
}

const rateLimit: Timer = { dueAt: rateOpensAt, run: expireStarts }

const expiries: Timer = {
  dueAt: (tx) => tx.firstTimeIn('expiries'),
  async run(tx) {
    for (const [, id] of await tx.table('expiries').scan(SLICE, '', timeKey(tx.now + 1))) {
      if (tx.isFull) return
      const job = await tx.jobs.load(id)
      // It may just have failed with a parent.
      if (isWaiting(job)) await fail(tx, job, expiredError(job))
    }
  },
}

const delays: Timer = {
  dueAt: (tx) => tx.firstTimeIn('delayed'),
  async run(tx) {
    const jobs = await tx.jobs.slice('delayed', { to: timeKey(tx.now + 1) })
    tx.jobs.liftHead(jobs)
    tx.hasUnpromoted = (await tx.firstTimeIn('delayed')) <= tx.now
    for (const job of jobs) if (!undoStep(tx, job)) await promote(tx, job)
  },
}

async function promote(tx: Transaction, job: JobRecord): Promise<void> {
  // If the clock has stepped back since it was ranked, it must still follow what is due already.
  const isOutranked = !job.place && job.rank < rankAt(tx, job.eta)
  if (isOutranked) job.rank = rankAt(tx, job.eta)
  job.waitMs = undefined
  await admit(tx, job)
  if (isOutranked) await reviewDependants(tx, job)
}

function surplusDone({ meta }: Transaction): number {
  const { keep } = meta.settings
  return meta.counts.done - (keep ? (keep.count ?? Infinity) : 0)
}

const retention: Timer = {
  async dueAt(tx) {
    if (surplusDone(tx) > 0) return tx.now
    const age = tx.meta.settings.keep?.age
    return age === undefined ? Infinity : (await tx.firstTimeIn('done')) + age
  },
  async run(tx) {
    const surplus = Math.min(surplusDone(tx), SLICE)
    const age = tx.meta.settings.keep?.age ?? 0
    const jobs = await (surplus > 0
      ? tx.jobs.slice('done', {}, surplus)
      : tx.jobs.slice('done', { to: timeKey(tx.now - age + 1) }))
    tx.jobs.liftHead(jobs)
    for (const job of jobs) await remove(tx, job)
  },
}

const heldBlobs: Timer = {
  dueAt: async (tx) => tx.map.reclaimableAt(await tx.firstTimeIn('held')),
  async run(tx) {
    for (const [key, blobId] of await tx
      .table('held')
      .scan(SLICE, '', timeKey(tx.map.reclaimTime + 1))) {
      tx.table('held').delete(key)
      tx.map.blobs.delete(Number(blobId))
    }
  },
}

/** Whether a row that once only kept an outcome has since been put to another use. */
function isInUse(tx: Transaction, table: OutcomeTable, value: string): boolean {
  if (table === 'ended') return false
  if (value[0] !== '{') return true
  const { pins, lasts, releasedAt, rememberedUntil = 0 }: Ending & KeyHolder = JSON.parse(value)
  if (table === 'ids') return Boolean(pins || lasts)
  return releasedAt === undefined || rememberedUntil > tx.now
}

const outcomes: Timer = {
  dueAt: (tx) => tx.outcomes.surplusAt(),
  run: (tx) => tx.outcomes.dropOldest((table, value) => isInUse(tx, table, value)),
}

const TIMERS = [
  clockStep,
  clockReset,
  pause,
  walks,
  leases,
  expiries,
  cascades,
  delays,
  slots,
  rateLimit,
  retention,
  outcomes,
  heldBlobs,
]

/** Brings the queue up to the present, by one slice. */
export async function advance(tx: Transaction, expectedNow: number): Promise<void> {
  tx.map.doubt = doubtOf(tx, expectedNow)
  await followClock(tx, expectedNow)
  for (const timer of TIMERS) if ((await timer.dueAt(tx)) <= tx.now) await timer.run(tx)
}

/** Whether jobs are due that later slices will make ready. */
export async function isBehind(tx: Transaction): Promise<boolean> {
  for (const timer of [walks, leases, delays, slots])
    if ((await timer.dueAt(tx)) <= tx.now) return true
  return false
}

/** For an operation that has found no job: has it wait for the next commit, if that may bring one. */
export async function deferIfBehind(tx: Transaction): Promise<void> {
  if (await isBehind(tx)) throw new Deferred()
}

/** Applies the `keep` setting in the commit that went past it. */
export async function trimDone(tx: Transaction): Promise<void> {
  if (surplusDone(tx) > 0) await retention.run(tx)
}

/** The one time at which the engine must run again unasked. */
export async function nextWakeAt(tx: Transaction): Promise<number> {
  let wakeAt = Infinity
  for (const timer of TIMERS) wakeAt = Math.min(wakeAt, await timer.dueAt(tx))
  return wakeAt
}
