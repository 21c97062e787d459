import { CANCELLATION, QueueError } from '../../errors.ts'
import { toMilliseconds } from '../../time/duration.ts'
import { isWaiting } from '../job-record.ts'
import { isEnding } from '../jobs.ts'
import { backoffMs, failAttempt, holdOffline, release as releaseJob } from '../rules/attempts.ts'
import { complete } from '../rules/endings.ts'
import { type HeldJob, holds, prolong } from '../rules/leases.ts'
import { admit, setEta } from '../rules/placement.ts'
import { trimDone } from '../rules/timers.ts'
import { walk } from '../rules/walks.ts'
import { SLICE, type Transaction } from '../transaction.ts'
import type { Handler } from './handler.ts'
import { leaseLength } from './take.ts'

/** The one check that every change made through a lease passes. */
async function heldJob(
  tx: Transaction,
  { id, token }: { id: string; token: string },
): Promise<HeldJob> {
  const job = await tx.jobs.find(id)
  if (job && holds(tx, job, token)) return job
  const gone = job ? undefined : await tx.jobs.trace(id)
  if (gone && isEnding(gone) && gone.ended === 'cancelled') {
    const cause = Object.assign(new Error(`Job ${id} was cancelled.`), { name: CANCELLATION })
    throw new QueueError('LEASE_LOST', cause.message, { cause })
  }
  throw new QueueError(
    'LEASE_LOST',
    `The lease on job ${id} has expired or been settled, or the job was removed. ` +
      'For long work, extend the lease or use work().',
  )
}

export const ack: Handler<'ack'> = async (tx, operation) => {
  await complete(tx, await heldJob(tx, operation), operation.result)
  await trimDone(tx)
}

export const release: Handler<'release'> = async (tx, operation) => {
  const delayMs = toMilliseconds(operation.delay ?? 0, 'delay')
  const job = await heldJob(tx, operation)
  job.priority = operation.priority ?? job.priority
  job.reason = operation.reason
  await releaseJob(tx, job, delayMs)
}

export const fail: Handler<'fail'> = async (tx, operation) => {
  const job = await heldJob(tx, operation)
  const { error, permanent, network } = operation
  // With a network, no answer may be the server's doing, which a job's own limit is there for.
  const isHeld = network === 'offline' || (network === 'online' && job.maxAttempts === undefined)
  if (isHeld && !permanent) await holdOffline(tx, job, error)
  else await failAttempt(tx, job, error, permanent ? 'never' : backoffMs(tx, job))
}

export const reconnect: Handler<'reconnect'> = async (tx) => {
  const rows = await tx.table('offline').scan(SLICE)
  for (const [id] of rows) {
    if (tx.isFull) return true
    tx.table('offline').delete(id)
    const job = await tx.jobs.find(id)
    // One whose pause has ended is given its place back too, so that they go in push order.
    if (job?.reason !== 'offline' || !isWaiting(job)) continue
    setEta(tx, job, tx.now, false)
    Object.assign(job, { rank: job.firstRank ?? job.rank, offlineAttempts: undefined })
    await admit(tx, job)
    tx.emit('updated', id)
  }
  return rows.length === SLICE
}

export const extend: Handler<'extend'> = async (tx, operation) => {
  const job = await heldJob(tx, operation)
  prolong(tx, job.lease, leaseLength(operation.lease, job.lease.lengthMs))
  job.lease.isHidden = operation.hidden
  tx.jobs.save(job)
}

export const progress: Handler<'progress'> = async (tx, operation) => {
  const job = await heldJob(tx, operation)
  job.progress = operation.value
  tx.jobs.save(job)
  tx.emit('progress', job.id)
}

export const abandon: Handler<'abandon'> = async (tx, { holder, crashed }) => {
  await walk(tx, { kind: 'abandon', holder, crashed })
}

export const holders: Handler<'holders'> = async (tx) => {
  const found = new Set<string>()
  for await (const { lease } of tx.jobs.all('reserved')) if (lease?.holder) found.add(lease.holder)
  return [...found]
}
