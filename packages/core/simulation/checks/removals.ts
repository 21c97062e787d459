import { isWaiting } from '../../src/engine/job-record.ts'
import type { Commit } from '../commits.ts'
import type { World } from '../world.ts'

const WAITING_STATES = ['delayed', 'blocked', 'ready']

/** Only the jobs that a caller named are removed, and each `clear()` empties the queue once. */
export function checkRemovals({ ledger }: World): (commit: Commit) => void {
  let clears = 0
  return ({ events, before }) => {
    const { removals } = ledger
    for (const [at, [type, id]] of events.entries()) {
      if (type === 'cleared') {
        const asked = removals.filter((each) => each === 'all').length
        ledger.check(++clears <= asked, 'a clear took effect twice')
      }
      const job = before.get(id)
      const hasMoved = events.findIndex(([, other]) => other === id) < at
      // A job that was replaced goes with its successor.
      if (type !== 'cancelled' || !job || hasMoved || job.key !== undefined) continue
      // A waiting job changes its state with no event.
      const names = [id, ...(isWaiting(job) ? WAITING_STATES : [job.state])]
      const wasAsked = names.some((name) => removals.includes(name))
      ledger.check(wasAsked, `the ${job.state} job ${id} was removed unasked`)
    }
  }
}
