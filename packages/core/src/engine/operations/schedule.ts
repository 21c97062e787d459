import { invalid } from '../../errors.ts'
import type { OperationOf } from '../../protocol/operations.ts'
import { normalizeCron } from '../../time/cron.ts'
import { toMilliseconds } from '../../time/duration.ts'
import { checkTimeZone } from '../../time/eta.ts'
import { destinationsOf, partitionFor } from '../forwarding/destinations.ts'
import { resolveOptions, SURELY_A_TIME_MS } from '../rules/push-options.ts'
import {
  deleteSchedule,
  nextSlot,
  readSchedule,
  saveSchedule,
  scanSchedules,
  type Timing,
} from '../rules/schedules.ts'
import type { Handler } from './handler.ts'
import { claimWhole } from './replies.ts'

/** Schedules in one reply, each with an item of up to 64 KiB. */
const PAGE = 100

function timingOf({ cron, timeZone, every }: OperationOf<'schedule'>): Timing {
  if ((cron === undefined) === (every === undefined)) {
    throw invalid('A schedule needs either cron or every.')
  }
  if (cron !== undefined) {
    return { cron: normalizeCron(cron), timeZone: checkTimeZone(timeZone ?? 'UTC') }
  }
  if (timeZone !== undefined) throw invalid('timeZone goes with cron, not with every.')
  const everyMs = toMilliseconds(every, 'every')
  if (everyMs === 0) throw invalid('every must be longer than 0.')
  return { every: everyMs }
}

export const schedule: Handler<'schedule'> = async (tx, operation) => {
  const { schedule: name, item, priority, group, maxAttempts, backoff, expires } = operation
  const options = { priority, name: operation.name, group, maxAttempts, backoff, expires }
  // Checked now, so that a slot can never fail.
  if (toMilliseconds(expires ?? 0, 'expires') >= SURELY_A_TIME_MS) {
    throw invalid("A schedule's expires runs from each slot, so give a duration and not a time.")
  }
  resolveOptions(options, { now: tx.now, timeZone: 'UTC' })
  const timing = timingOf(operation)

  const old = await readSchedule(tx, name)
  if (old && operation.ifAbsent) return
  const keepsTiming = old && JSON.stringify(old.timing) === JSON.stringify(timing)
  const nextAt = keepsTiming ? old.nextAt : nextSlot(timing, tx.now, tx.now)
  if (nextAt === undefined) throw invalid(`cron "${operation.cron}" has no time left to run at.`)
  const { destination } = operation
  const partition =
    (destination ? await partitionFor(tx, destination) : tx.meta.partition) || undefined
  const record = { name, item, timing, options, nextAt, partition }
  if (JSON.stringify(old) === JSON.stringify(record)) return
  if (old) deleteSchedule(tx, old)
  saveSchedule(tx, record)
}

export const unschedule: Handler<'unschedule'> = async (tx, { schedule: name }) => {
  const old = await readSchedule(tx, name)
  if (old) deleteSchedule(tx, old)
  return old !== undefined
}

export const schedules: Handler<'schedules'> = async (
  tx,
  { cursor, options: withOptions },
  call,
) => {
  const found = await scanSchedules(tx, PAGE, cursor)
  const destinations = withOptions ? await destinationsOf(tx) : undefined
  const page = found.map(({ name, item, timing, nextAt, options, partition = 0 }) => ({
    name,
    item,
    ...timing,
    nextAt,
    ...(withOptions && { options }),
    // As for the jobs of an export: with only one, they go wherever the importing queue forwards to.
    ...(destinations && destinations.size > 1 && { destination: destinations.get(partition) }),
  }))
  claimWhole(call, page)
  return { schedules: page, cursor: found.length === PAGE ? found.at(-1)?.name : undefined }
}
