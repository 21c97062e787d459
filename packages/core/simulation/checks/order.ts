import type { PushOptions } from '../../src/api/options.ts'
import type { Commit } from '../commits.ts'
import type { Entry } from '../ledger.ts'
import type { World } from '../world.ts'

/** Whether the manual has `early` start before `late`, whatever the clock does between them. */
export function mustPrecede(early: Entry, late: Entry): boolean {
  const [a, b] = [early.options, late.options]
  if (!early.landing || !late.landing || early.landing.order >= late.landing.order) return false
  const isSameLine = a.group === b.group && (a.group !== undefined || a.priority === b.priority)
  // A replacement may inherit an earlier place, and a job waits for its parents out of line.
  if (!isSameLine || b.key !== undefined || a.after) return false
  if (a.inOrder) return b.inOrder === true
  const isTimeless = ({ eta, delay }: PushOptions): boolean => (eta ?? delay) === undefined
  return a.key === undefined && isTimeless(a) && b.eta === undefined
}

/** Jobs start in the order of their pushes, and a failure holds up its group. */
export function checkOrder({ ledger }: World): (commit: Commit) => void {
  return ({ events, before, after, meta }) => {
    for (const [type, id] of events) {
      const isStart = (type === 'reserved' || type === 'done') && !before.get(id)?.attempt
      const late = isStart && ledger.entryOf(after.get(id) ?? before.get(id))
      if (!late) continue
      for (const job of after.values()) {
        const early = ledger.entryOf(job)
        if (!early || job.state === 'done' || !mustPrecede(early, late)) continue
        const hasFailed = ledger.story(job.id)?.events.includes('failed')
        const isOutOfTheWay =
          job.group === undefined
            ? job.attempt || hasFailed
            : hasFailed && meta.settings.groupFailure === 'continue'
        ledger.check(isOutOfTheWay, `job ${id} overtook job ${job.id}`)
      }
    }
  }
}
