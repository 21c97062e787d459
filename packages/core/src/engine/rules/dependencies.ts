import type { JobError } from '../../api/job.ts'
import { QueueError } from '../../errors.ts'
import { keyAfter } from '../../storage/run.ts'
import type { JobRecord } from '../job-record.ts'
import { isEnding } from '../jobs.ts'
import type { Ending } from '../outcomes.ts'
import type { Transaction } from '../transaction.ts'
import { hasBorrowedPlace, leaveGroup } from './groups.ts'
import { rerank } from './placement.ts'

export interface Traced {
  id: string
  found: JobRecord | Ending | undefined
}

/** The job with this id or, if pushes have replaced it, the one that took over. */
export async function follow(tx: Transaction, id: string): Promise<Traced> {
  for (let current = id; ; ) {
    const found = await tx.jobs.trace(current)
    if (!found || !isEnding(found) || !found.successor) return { id: current, found }
    current = found.successor
  }
}

/** How many jobs need this one's outcome kept. Its own record says only whether any does. */
export async function pinsOn(
  tx: Transaction,
  id: string,
  { pins }: { pins?: number },
): Promise<number> {
  return pins ? ((await tx.read<number>('pins', id)) ?? pins) : 0
}

/** Adds to, or takes from, the number of jobs that need this one's outcome kept. */
export async function pin(tx: Transaction, id: string, change: 1 | -1): Promise<void> {
  const found = await tx.jobs.trace(id)
  if (!found) return
  const count = (await pinsOn(tx, id, found)) + change
  const mark = count > 0 ? 1 : undefined
  if (count > 1) tx.table('pins').set(id, String(count))
  else if (count - change > 1) tx.table('pins').delete(id)
  // The record may be large, and is written again only for the first pin and the last.
  if (found.pins === mark) return
  const wasPinned = found.pins !== undefined
  found.pins = mark
  if (!isEnding(found)) return tx.jobs.save(found)
  await tx.outcomes.save(id, found)
  // A replaced job that is needed holds one pin on its successor.
  if (found.successor && wasPinned !== Boolean(mark)) await pin(tx, found.successor, change)
}

/** Has a job name the successors of its parents, so that no long line of them is walked twice. */
export async function followParents(tx: Transaction, job: JobRecord): Promise<void> {
  for (const [at, given] of (job.after ?? []).entries()) {
    const { id } = await follow(tx, given)
    if (id === given) continue
    job.after = job.after?.with(at, id)
    await pin(tx, id, 1)
    await pin(tx, given, -1)
  }
}

/** Checks that each parent is known, keeps its outcome, and returns the ids to store. */
export async function adoptParents(tx: Transaction, after: readonly string[]): Promise<string[]> {
  const ids: string[] = []
  for (const given of after) {
    const { id, found } = await follow(tx, given)
    if (!found) {
      throw new QueueError(
        'NOT_FOUND',
        `after names the job "${given}", which is not in this queue or ended too long ago.`,
      )
    }
    await pin(tx, id, 1)
    ids.push(id)
  }
  return ids
}

const edgeKey = (parentId: string, childId: string): string => `${parentId}/${childId}`

/** Works out afresh what a job waits for. Returns why it can never run, if that is so. */
export async function reviewParents(
  tx: Transaction,
  job: JobRecord,
): Promise<JobError | undefined> {
  let { rank } = job
  job.awaitsParents = undefined
  for (const given of job.after ?? []) {
    const { id, found } = await follow(tx, given)
    if (!found || isEnding(found)) {
      if (found?.ended === 'done') continue
      if (found?.ended === 'forgotten') {
        return { name: 'ParentForgotten', message: `What became of job ${id} is no longer known.` }
      }
      return { name: 'ParentCancelled', message: `It waited for job ${id}, which was cancelled.` }
    }
    if (found.state === 'done') continue
    if (found.state === 'failed') {
      const why = found.error?.message.slice(0, 300)
      return { name: 'ParentFailed', message: `It waited for job ${id}, which failed: ${why}` }
    }
    job.awaitsParents = true
    const edge = edgeKey(id, job.id)
    if (!(await tx.table('dependants').get(edge))) tx.table('dependants').set(edge, job.id)
    // Ranked ahead of a parent, it could head a group that the parent has to get through.
    const isUnderWay = found.attempt && (found.group === undefined || found.keepsHead)
    if (!isUnderWay) rank = Math.max(rank, found.rank + (found.seq > job.seq ? 1 : 0))
  }
  await rerank(tx, job, rank)
  if (job.awaitsParents && hasBorrowedPlace(job)) await leaveGroup(tx, job)
  return undefined
}

export async function stopWaiting(tx: Transaction, job: JobRecord): Promise<void> {
  job.awaitsParents = undefined
  for (const given of job.after ?? []) {
    tx.table('dependants').delete(edgeKey((await follow(tx, given)).id, job.id))
  }
}

/** Lets go of a job's parents for good. */
export async function dropParents(tx: Transaction, job: JobRecord): Promise<void> {
  await stopWaiting(tx, job)
  for (const id of job.after ?? []) await pin(tx, id, -1)
}

/** The ids of up to `limit` jobs that wait for this one, from the one after the id `after`. */
export async function dependantsOf(
  tx: Transaction,
  parentId: string,
  limit: number,
  after = '',
): Promise<string[]> {
  const from = keyAfter(edgeKey(parentId, after))
  const rows = await tx.table('dependants').scan(limit, from, edgeKey(parentId, '~'))
  return rows.map(([, id]) => id)
}

export function forgetDependant(tx: Transaction, parentId: string, childId: string): void {
  tx.table('dependants').delete(edgeKey(parentId, childId))
}

/** Whether one of `ids` is this job, or has to wait for it. */
export async function precedesAny(
  tx: Transaction,
  job: JobRecord,
  ids: readonly string[],
): Promise<boolean> {
  if (!job.pins && !job.behind && !job.successor) {
    for (const id of ids) if ((await follow(tx, id)).id === job.id) return true
    return false
  }
  const earlier = new Set(ids)
  for (const given of earlier) {
    const { id, found } = await follow(tx, given)
    if (id === job.id) return true
    if (!found || isEnding(found)) continue
    // A successor may inherit the dependants of the job that it is behind.
    for (const partner of [found.behind, found.successor]) {
      if (partner && (await tx.jobs.find(partner))) earlier.add(partner)
    }
    if (found.awaitsParents) for (const parent of found.after ?? []) earlier.add(parent)
  }
  return false
}

/** The encoded results of a job's parents. */
export async function parentResults(tx: Transaction, job: JobRecord): Promise<(string | null)[]> {
  const results: (string | null)[] = []
  for (const id of job.after ?? []) results.push((await follow(tx, id)).found?.result ?? null)
  return results
}
