import type { JobRecord } from '../job-record.ts'
import type { Transaction } from '../transaction.ts'
import { joinGroup, leaveGroup } from './groups.ts'

/** The rank of a job that falls due at `time`. */
export function rankAt(tx: Transaction, time: number): number {
  return time + tx.meta.lead
}

/** The rank of a job pushed with no time. It holds push order even if the clock steps back. */
export function stamp(tx: Transaction): number {
  tx.meta.stamp = Math.max(tx.meta.stamp, rankAt(tx, tx.now))
  return tx.meta.stamp
}

/** `isWait` says that the time stands for a length, which a change of the clock must not alter. */
export function setEta(tx: Transaction, job: JobRecord, eta: number, isWait: boolean): void {
  job.eta = eta
  job.waitMs = isWait && eta > tx.now ? eta - tx.now : undefined
  job.etaBeforeStep = undefined
}

/** Saves a job that is due as ready or blocked. */
export async function admit(tx: Transaction, job: JobRecord): Promise<void> {
  const isFirst = job.group === undefined || (await joinGroup(tx, job))
  tx.jobs.save(job, isFirst && !job.awaitsParents && !job.behind ? 'ready' : 'blocked')
}

/** Saves a job whose time was just set as delayed, ready or blocked. */
export async function enqueue(tx: Transaction, job: JobRecord): Promise<void> {
  // Joining now would put it ahead of members that fell due earlier and have yet to join.
  const mustQueueUp = tx.hasUnpromoted && job.group !== undefined && !job.place
  if (job.eta <= tx.now && !mustQueueUp) return admit(tx, job)
  if (job.inOrder) await joinGroup(tx, job)
  tx.jobs.save(job, 'delayed')
}

/** Saves a waiting job after a change to what it waits for. */
export async function reconsider(tx: Transaction, job: JobRecord): Promise<void> {
  if (job.state !== 'delayed') return admit(tx, job)
  if (job.inOrder) await joinGroup(tx, job)
  tx.jobs.save(job)
}

/** Gives a job a new rank, and with it a new place in its group unless it has started there. */
export async function rerank(tx: Transaction, job: JobRecord, rank: number): Promise<void> {
  if (rank === job.rank) return
  if (!job.keepsHead) await leaveGroup(tx, job)
  job.rank = rank
  job.firstRank = undefined
}
