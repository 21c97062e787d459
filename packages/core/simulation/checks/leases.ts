import { type Commit, hasEvent, type StoredJob } from '../commits.ts'
import type { World } from '../world.ts'
import { Deadlines } from './deadlines.ts'

/** A lease lasts for its length, in elapsed time, and only its holder can take it up again. */
export function checkLeases({ ledger, scheduler }: World): (commit: Commit) => void {
  const grants = new Map<string, { atMs: number; token: string; attempt?: number }>()
  const ends = new Deadlines(scheduler)

  function end(commit: Commit, { id, attempt, failures, lease }: StoredJob): void {
    const next = commit.after.get(id)
    const hasExpired =
      (next?.error?.name === 'LeaseExpired' && next.failures !== failures) ||
      (ledger.untouchedLeases.has(`${id}/${attempt}`) &&
        hasEvent(commit, id, 'retrying', 'failed', 'released', 'superseded'))
    const isOver = scheduler.seemsSince(grants.get(id)?.atMs as number) >= Number(lease?.lengthMs)
    ledger.check(!hasExpired || isOver, `job ${id} was taken from a live lease`)
    ends.delete(id)
  }

  return (commit) => {
    const { before, after, meta, beganAtMs } = commit
    for (const [id, job] of before) {
      if (job.lease && job.lease.token !== after.get(id)?.lease?.token) end(commit, job)
    }
    const groups = new Set<string>()
    for (const [id, { lease, attempt, group }] of after) {
      if (!lease) continue
      if (hasEvent(commit, id, 'reserved')) {
        const last = grants.get(id)
        const isAllowed = attempt !== last?.attempt || lease.token === last?.token
        ledger.check(isAllowed, `job ${id} went to another holder without a new attempt`)
        const isWithin = meta.counts.reserved <= (meta.settings.concurrency ?? Infinity)
        ledger.check(isWithin, 'more jobs are running than the concurrency allows')
        grants.set(id, { atMs: beganAtMs, token: lease.token, attempt })
      }
      // Each renewal or reminder gives it at most its length again.
      if (lease.ends !== before.get(id)?.lease?.ends) ends.set(id, lease.lengthMs)
      if (group === undefined) continue
      ledger.check(!groups.has(group), `two jobs of group ${group} are running`)
      groups.add(group)
    }
    for (const id of ends.missedBy(commit))
      ledger.check(false, `the lease on job ${id} lasts too long`)
  }
}
