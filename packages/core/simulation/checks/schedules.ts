import { unfinishedCount } from '../../src/engine/meta.ts'
import type { ScheduleRecord } from '../../src/engine/rules/schedules.ts'
import type { Commit } from '../commits.ts'
import type { World } from '../world.ts'

/** A schedule sits out a step back of this much, so that no slot runs twice. */
const SAT_OUT_MS = 60 * 60_000

/** False if it was given another timing, which starts it anew. */
function hasMovedOn(old: ScheduleRecord, { nextAt, timing }: ScheduleRecord): boolean {
  const byMs = nextAt - old.nextAt
  return byMs > 0 && 'every' in timing && byMs % timing.every === 0
}

/** Each slot that passes gives one job, and those that were missed one in all. */
export function checkSchedules({ ledger, scheduler }: World): (commit: Commit) => void {
  let old: ScheduleRecord | undefined

  return (commit) => {
    const { after, events, meta, beganAtMs } = commit
    const [schedule] = commit.schedules
    const { earliest, latest } = scheduler.wallSince(beganAtMs)
    const maxLength = meta.settings.maxLength ?? Infinity
    const pushed = events.flatMap(([type, id]) => (type === 'pushed' ? id : []))
    const slots = pushed.filter((id) => after.has(id) && !ledger.entryOf(after.get(id)))
    // Those that the same commit popped or removed leave no trace.
    const unknown = pushed.filter((id) => !after.has(id)).length
    const wasDue = old !== undefined && old.nextAt <= latest
    ledger.check(slots.length <= Number(wasDue), 'a schedule added a job with no slot due')
    if (wasDue) ledger.slots += Math.min(1, slots.length + unknown)

    if (wasDue && schedule && hasMovedOn(old as ScheduleRecord, schedule)) {
      ledger.check(slots.length + unknown > 0, 'a slot passed with no job')
    }
    if (slots.length > 0) {
      ledger.check(schedule?.nextAt !== old?.nextAt, 'a slot is still due after its job')
      const isRevived = events.some(([type]) => type === 'updated')
      const isWithin = unfinishedCount(meta) <= maxLength || isRevived
      ledger.check(isWithin, 'a slot went past maxLength')
    }
    if (schedule && 'every' in schedule.timing && !commit.hadFault) {
      const aheadMs = schedule.timing.every + (scheduler.hasSteppedBackSince(0) ? SAT_OUT_MS : 0)
      ledger.check(schedule.nextAt <= latest + aheadMs, 'the next slot is too far off')
      const mayWait = commit.lackedRoom || maxLength < Infinity
      ledger.check(schedule.nextAt > earliest || mayWait, 'a slot was passed over')
    }
    old = schedule
  }
}
