import type { Found } from '../../api/job.ts'
import { invalid } from '../../errors.ts'
import { checkTimeZone, resolveTime } from '../../time/eta.ts'
import { deleteItem, storeItem } from '../item-storage.ts'
import type { JobRecord } from '../job-record.ts'
import { reviewDependants } from '../rules/cascades.ts'
import { follow, precedesAny, reviewParents, stopWaiting } from '../rules/dependencies.ts'
import { remove } from '../rules/endings.ts'
import { leaveGroup } from '../rules/groups.ts'
import { admit, enqueue, rankAt, rerank, setEta, stamp } from '../rules/placement.ts'
import { isRelative } from '../rules/push-options.ts'
import type { Transaction } from '../transaction.ts'
import type { Handler } from './handler.ts'
import { findJob, notFound } from './inspect.ts'
import { sweep } from './sweep.ts'

function foundAs(job: JobRecord | undefined): Found {
  if (!job) return 'missing'
  if (job.state === 'reserved') return 'running'
  return job.state === 'done' || job.state === 'failed' ? job.state : 'waiting'
}

export const cancel: Handler<'cancel'> = async (tx, { job: ref }) => {
  const job = await findJob(tx, ref)
  const found = foundAs(job)
  if (job) await remove(tx, job)
  return found
}

export const reschedule: Handler<'reschedule'> = async (tx, operation, call) => {
  const timeZone = checkTimeZone(operation.timeZone ?? call.timeZone)
  const context = { now: tx.now, timeZone }
  const eta = resolveTime(operation.eta, context, 'eta')
  const job = await findJob(tx, operation.job)
  if (!job || foundAs(job) !== 'waiting') return foundAs(job)
  setEta(tx, job, eta, isRelative(operation.eta, eta, context))
  job.lapsed = undefined
  await rerank(tx, job, rankAt(tx, eta))
  await reviewParents(tx, job)
  await enqueue(tx, job)
  await reviewDependants(tx, job)
  tx.emit('updated', job.id)
  return 'waiting'
}

/** Puts a job back in the place that it first had. Returns why not, if it cannot run. */
async function revive(
  tx: Transaction,
  job: JobRecord,
  when: 'now' | 'at its eta',
): Promise<string | undefined> {
  // While it was failed it waited for nothing, so a push could have closed a circle unnoticed.
  if (job.behind && job.after && (await precedesAny(tx, job, job.after))) {
    return `It would wait for a job that waits for it, through the running job ${job.behind}.`
  }
  const obstacle = await reviewParents(tx, job)
  if (obstacle) {
    await stopWaiting(tx, job)
    return obstacle.message
  }
  // Its time may be ahead of a clock that has stepped back, though it was due when it failed.
  const wasDue = job.eta <= Math.max(job.finishedAt ?? 0, job.createdAt)
  if (job.state === 'failed') {
    job.failures = undefined
    job.finishedAt = undefined
    // Whoever retries a job that has expired wants it run all the same.
    if ((job.expires ?? 0) <= tx.now || job.error?.name === 'Expired') job.expires = undefined
  }
  job.lapsed = undefined
  job.rank = job.firstRank ?? job.rank
  job.firstRank = undefined
  // It failed before it was due, with a parent or by expiring.
  const staysDelayed = when === 'at its eta' && job.eta > tx.now && !job.attempt && !wasDue
  if (staysDelayed) {
    job.eta = Math.min(job.eta, tx.now + (job.waitMs ?? Infinity))
    if (!job.keepsHead && !job.inOrder) await leaveGroup(tx, job)
  } else {
    if (job.eta > tx.now) await rerank(tx, job, Math.min(job.rank, stamp(tx)))
    setEta(tx, job, Math.min(job.eta, job.rank, tx.now), false)
  }
  await reviewParents(tx, job)
  await (staysDelayed ? enqueue(tx, job) : admit(tx, job))
  tx.emit('updated', job.id)
  return undefined
}

export const retry: Handler<'retry'> = async (tx, { job: ref, item, ifWaiting }) => {
  const job = await findJob(tx, ref)
  if (ifWaiting && foundAs(job) !== 'waiting') return
  if (!job) throw notFound(ref, 'Only a failed or waiting job can be retried.')
  const found = foundAs(job)
  if (found === 'running' || found === 'done') {
    throw invalid(`Job ${job.id} is ${found}. Only a failed or waiting job can be retried.`)
  }
  if (item !== undefined) {
    deleteItem(tx, job.item)
    job.item = storeItem(tx, item)
    job.revision = (job.revision ?? 0) + 1
  }
  const obstacle = await revive(tx, job, 'now')
  if (obstacle) throw invalid(`Job ${job.id} cannot run yet. ${obstacle}`)
}

export const retryAll: Handler<'retryAll'> = (tx, { cursor }) =>
  sweep(tx, 'failed', cursor, async (jobs) => {
    const tried = new Set<string>()
    let count = 0
    // Parents first, from whatever slice, so that the jobs that failed with them can follow.
    const reviveLine = async (job: JobRecord): Promise<void> => {
      if (tried.has(job.id)) return
      tried.add(job.id)
      for (const id of job.after ?? []) {
        const parent = await tx.jobs.find((await follow(tx, id)).id)
        if (parent?.state === 'failed') await reviveLine(parent)
      }
      if (!(await revive(tx, job, 'at its eta'))) count++
    }
    for (const job of jobs) await reviveLine(job)
    return count
  })
