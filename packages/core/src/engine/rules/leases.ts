import type { JobError } from '../../api/job.ts'
import { isWaiting, type JobRecord, type LeaseRecord, NEVER } from '../job-record.ts'
import { timeKey } from '../layout.ts'
import type { Transaction } from '../transaction.ts'
import { backoffMs, failAttempt, release } from './attempts.ts'
import { freeSlots } from './throttle.ts'
import type { Timer } from './timers.ts'

// A holder that renews its leases can miss a renewal and still be alive, in three ways:
//
// - Its timers are starved, as in a hidden tab. The engine asks it for a renewal by a message.
// - Its thread is busy. If the host can see that it lives, the engine waits for it.
// - It is cut off. The lease lapses, but the holder can take it up again while the job waits.

/** The share of a lease that is left for the holder to answer in. */
const ANSWER_SHARE = 1 / 3
/** A holder that lives but has been silent for this many leases is stuck. */
const MAX_SILENT_LEASES = 10

const LEASE_EXPIRED = { name: 'LeaseExpired', message: 'Its lease expired before it was settled.' }
const HOLDER_DIED = { name: 'HolderDied', message: 'Its consumer ended before settling it.' }

export type HeldJob = JobRecord & { lease: LeaseRecord }

const answerMs = ({ lengthMs }: LeaseRecord): number => Math.floor(lengthMs * ANSWER_SHARE)

/** Makes a lease end `lengthMs` from now. */
export function prolong(tx: Transaction, lease: LeaseRecord, lengthMs: number): void {
  lease.ends = tx.now + lengthMs
  if (lease.renewedAt === undefined) return
  lease.renewedAt = tx.now
  lease.remindAt = Math.max(tx.now + 1, lease.ends - answerMs(lease))
}

/** Whether `token` holds the job. If its lease has only lapsed, it holds the job again. */
export function holds(tx: Transaction, job: JobRecord, token: string): job is HeldJob {
  if (job.lease) return job.lease.token === token && job.lease.ends > tx.now
  const { lapsed } = job
  const isStillFirst = job.group === undefined || job.keepsHead
  if (lapsed?.lease?.token !== token || !isWaiting(job) || !isStillFirst) return false
  if (freeSlots(tx) === 0) return false
  Object.assign(job, { failures: undefined, error: undefined }, lapsed, { lapsed: undefined })
  job.eta = Math.min(job.eta, tx.now)
  prolong(tx, lapsed.lease, lapsed.lease.lengthMs)
  tx.jobs.save(job, 'reserved')
  tx.emit('reserved', job.id)
  return true
}

/** Ends the lease of a holder that has died. */
export function loseHolder(tx: Transaction, job: JobRecord): Promise<void> {
  return blame(tx, job, HOLDER_DIED)
}

/** A job comes back at once, unless it lost its last holder too, and so may be the cause. */
function blame(tx: Transaction, job: JobRecord, error: JobError): Promise<void> {
  const last = job.error?.name
  const isRepeat = last === LEASE_EXPIRED.name || last === HOLDER_DIED.name
  // A browser ends workers as it likes, and they can leave no word of it. So one loss is free.
  if (job.lease?.isHidden && !isRepeat) return release(tx, Object.assign(job, { error }))
  return failAttempt(tx, job, error, isRepeat && job.failures ? backoffMs(tx, job) : 0)
}

/** Whether a holder that has not renewed its lease gets more time. If so, it is asked to. */
function remind(tx: Transaction, job: HeldJob): boolean {
  const { lease } = job
  const { holders, startedAt, hasTrueClock: isServer } = tx.environment
  if (lease.renewedAt === undefined) return false
  const isAlive = holders?.isAlive(lease.holder as string)
  // This engine is late if it was running at that time, or if a server's alarm has started it.
  const isUnasked =
    lease.remindAt !== undefined && (isAlive || isServer || startedAt <= lease.remindAt)
  // While the engine was held up or asleep, nobody asked, so that time is not counted as silence.
  lease.renewedAt += Math.max(0, tx.now - lease.ends)
  const isBusy = isAlive && tx.now - lease.renewedAt < MAX_SILENT_LEASES * lease.lengthMs
  if (isUnasked || isBusy) lease.ends = Math.max(lease.ends, tx.now + answerMs(lease))
  if (lease.ends <= tx.now) return false
  lease.remindAt = undefined
  tx.jobs.save(job)
  tx.emit('overdue', job.id)
  return true
}

async function expire(tx: Transaction, job: HeldJob): Promise<void> {
  const { lease, failures, error } = job
  if (lease.renewedAt !== undefined) {
    job.lapsed = { lease, failures, error }
    // So that its holder renews it, before it takes the same job as a new one.
    tx.emit('overdue', job.id)
  }
  const { holders } = tx.environment
  // A server knows of a page only what the page last told it.
  const isExcused = holders ? holders.isExcused(lease.holder ?? '') : lease.isHidden
  await (isExcused ? release(tx, job) : blame(tx, job, LEASE_EXPIRED))
}

export const leases: Timer = {
  async dueAt(tx) {
    const dueAt = await tx.firstTimeIn('reserved')
    return dueAt < NEVER ? dueAt : Infinity
  },
  async run(tx) {
    const jobs = await tx.jobs.slice('reserved', { to: timeKey(tx.now + 1) })
    for (const job of jobs as HeldJob[]) if (!remind(tx, job)) await expire(tx, job)
  },
}
