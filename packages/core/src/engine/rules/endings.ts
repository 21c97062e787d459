import type { JobError } from '../../api/job.ts'
import { deleteItem } from '../item-storage.ts'
import { encodeJob, hasEnded, type JobRecord } from '../job-record.ts'
import { seqKey } from '../layout.ts'
import type { Ending } from '../outcomes.ts'
import type { Transaction } from '../transaction.ts'
import { reviewDependants } from './cascades.ts'
import { dropParents, pin, stopWaiting } from './dependencies.ts'
import { inheritPlace, joinGroup, leaveGroup } from './groups.ts'
import { releaseKey } from './keys.ts'
import { reconsider } from './placement.ts'

/** Whether anything else in the queue can change when this job ends. */
function hasTies(job: JobRecord): boolean {
  return Boolean(job.group ?? job.key ?? job.after ?? job.pins)
}

/** The job is done. `dropItem` disposes of its item, unless the `keep` setting retains it. */
export async function complete(
  tx: Transaction,
  job: JobRecord,
  result?: string,
  dropItem: (tx: Transaction, item: string) => void = deleteItem,
): Promise<void> {
  const isKept = tx.meta.settings.keep !== undefined
  const isTied = hasTies(job)
  job.lease = undefined
  job.result = result
  job.finishedAt = tx.now
  job.expires = undefined
  if (isTied) await untie(tx, job)
  if (isKept) {
    tx.jobs.save(job, 'done')
  } else {
    await tx.jobs.erase(job, { ended: 'done', result, pins: job.pins })
    job.state = 'done'
    dropItem(tx, job.item)
  }
  tx.meta.totals.done++
  tx.emit('done', job.id)
  if (!isTied) return
  await releaseKey(tx, job, isKept)
  await afterEnding(tx, job)
}

/** The job has failed for good. It stays until someone removes or retries it. */
export async function fail(tx: Transaction, job: JobRecord, error: JobError): Promise<void> {
  job.lease = undefined
  job.lapsed = undefined
  job.error = error
  job.finishedAt = tx.now
  await stopWaiting(tx, job)
  if (job.group !== undefined) {
    if (blocksGroup(tx, job)) await joinGroup(tx, job)
    else await leaveGroup(tx, job)
  }
  tx.jobs.save(job, 'failed')
  tx.meta.totals.failed++
  tx.emit('failed', job.id)
  if (tx.environment.reportFailures) tx.table('failures').set(seqKey(tx.nextSeq()), encodeJob(job))
  await reviewDependants(tx, job)
}

export function blocksGroup(tx: Transaction, job: JobRecord): boolean {
  return !job.isSlot && (job.groupFailure ?? tx.meta.settings.groupFailure) !== 'continue'
}

/** Removes a job in any state. Those that wait for it fail, unless it was done. */
export async function remove(tx: Transaction, job: JobRecord): Promise<void> {
  const wasDone = job.state === 'done'
  if (!wasDone) await untie(tx, job)
  await discard(tx, job, wasDone ? { ended: 'done', result: job.result } : { ended: 'cancelled' })
  if (wasDone) return
  tx.emit('cancelled', job.id)
  await afterEnding(tx, job)
}

/** Drops a job in favour of its `successor`, which takes over its place and its dependants. */
export async function supersede(tx: Transaction, job: JobRecord): Promise<void> {
  const successor = await tx.jobs.find(job.successor as string)
  if (!successor) return remove(tx, job)
  successor.source ??= job.source === undefined ? undefined : ''
  successor.keepsOutcome ||= job.keepsOutcome
  await inheritPlace(tx, job, successor)
  await untie(tx, job)
  if (job.pins) await pin(tx, successor.id, 1)
  await discard(tx, job, {
    ended: 'superseded',
    successor: successor.id,
    seqs: [job.seq, successor.seq],
  })
  tx.emit('superseded', job.id)
  await afterEnding(tx, job)
}

async function untie(tx: Transaction, job: JobRecord): Promise<void> {
  await leaveGroup(tx, job)
  await dropParents(tx, job)
}

async function discard(tx: Transaction, job: JobRecord, ending: Ending): Promise<void> {
  deleteItem(tx, job.item)
  await tx.jobs.erase(job, { ...ending, pins: job.pins })
  await releaseKey(tx, job, false)
}

async function afterEnding(tx: Transaction, job: JobRecord): Promise<void> {
  const successor = job.successor ? await tx.jobs.find(job.successor) : undefined
  if (successor) {
    successor.behind = undefined
    if (hasEnded(successor)) tx.jobs.save(successor)
    else await reconsider(tx, successor)
  }
  await reviewDependants(tx, job)
}
