import type { Handler } from '../operations/handler.ts'
import { failAttempt } from '../rules/attempts.ts'
import { moveWait, waitEndOf } from '../rules/clock-steps.ts'
import { reviewParents } from '../rules/dependencies.ts'
import { complete, fail, supersede } from '../rules/endings.ts'
import { admit, enqueue } from '../rules/placement.ts'
import { trimDone } from '../rules/timers.ts'
import type { Transaction } from '../transaction.ts'
import {
  encodeDeparture,
  lineageOf,
  newSource,
  readOutbound,
  type SealedJob,
  saveOutbound,
  sealedJobs,
} from './outbound.ts'

/** The order of their rows, since their leases end together. */
const byId = (a: SealedJob, b: SealedJob): number => (a.id < b.id ? -1 : 1)

/** Applies the remote's verdict on the sealed batch, unless another tab already has. */
export const settle: Handler<'settle'> = async (tx, operation) => {
  const { source, token, to, verdict, partition = 0 } = operation
  const outbound = await readOutbound(tx, partition)
  if (outbound?.source !== source || outbound.sealed?.token !== token) return
  if (!verdict) {
    // The remote has heard more from this source than this queue has said, so this is a copy,
    // such as one restored from a backup. It goes on under a name of its own.
    saveOutbound(tx, partition, { ...outbound, source: newSource(tx, lineageOf(source)) })
    return
  }
  const { taken, receipt } = verdict
  const aliases = new Map(verdict.aliases)
  const refusals = new Map(verdict.refusals)
  const jobs = await sealedJobs(tx, outbound)
  if (jobs.size === tx.meta.counts.reserved) tx.jobs.liftHead([...jobs.values()].sort(byId))
  for (const [at, job] of jobs) {
    const id = aliases.get(at) ?? job.id
    const refusal = refusals.get(at)
    if (taken[at] === '+')
      await complete(tx, job, encodeDeparture({ forwardedTo: to, id, receipt }))
    else if (refusal) await failAttempt(tx, job, refusal, 'never')
    else await putBack(tx, job)
  }
  saveOutbound(tx, partition, { source, number: outbound.number })
  await trimDone(tx)
}

/** Makes a job that the remote did not take as it was before it was sealed. */
async function putBack(tx: Transaction, job: SealedJob): Promise<void> {
  if (job.successor) return supersede(tx, job)
  const { isDelayed, expires } = job.lease.sealed ?? {}
  Object.assign(job, { lease: undefined, attempt: (job.attempt as number) - 1 || undefined })
  job.expires = expires
  moveWait(job, waitEndOf(tx, job))
  const error = await reviewParents(tx, job)
  if (error) return fail(tx, job, error)
  tx.emit('released', job.id)
  await (isDelayed ? enqueue(tx, job) : admit(tx, job))
}
