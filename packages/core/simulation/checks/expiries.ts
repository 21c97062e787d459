import { isWaiting } from '../../src/engine/job-record.ts'
import { type Commit, hasEvent } from '../commits.ts'
import type { World } from '../world.ts'

/** A job that is waiting at its `expires` fails then, and not before. No attempt starts later. */
export function checkExpiries({ ledger, scheduler }: World): (commit: Commit) => void {
  /** Whoever retries a job that has expired wants it run all the same. */
  const retried = new Set<string>()

  return (commit) => {
    const { earliest } = scheduler.wallSince(commit.beganAtMs)
    for (const [id, old] of commit.before) {
      const { options, landing } = ledger.entryOf(old) ?? {}
      if (!options?.expires || !landing) continue
      if (hasEvent(commit, id, 'updated')) retried.add(id)
      const lengthMs = Number(options.expires)
      const job = commit.after.get(id)
      if (hasEvent(commit, id, 'failed') && job?.error?.name === 'Expired') {
        ledger.check(scheduler.seemsSince(landing.beganAtMs) >= lengthMs, `job ${id} expired early`)
      }
      if (retried.has(id) || earliest < landing.wall.latest + lengthMs) continue
      const isPopped = hasEvent(commit, id, 'done') && ledger.story(id)?.fate === 'popped'
      const hasStarted = isPopped || (job && job.attempt !== old.attempt)
      ledger.check(!hasStarted, `job ${id} started after it had expired`)
      const isLeft = job === old && isWaiting(job) && !commit.hadFault
      ledger.check(!isLeft, `job ${id} still waits, though it has expired`)
    }
  }
}
