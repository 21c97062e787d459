import type { Schedule } from '../api/job.ts'
import type { ScheduleOptions } from '../api/options.ts'
import { encodeValue } from '../items/encode.ts'
import type { OperationOf } from '../protocol/operations.ts'
import { checkOptions, toWire } from './arguments.ts'
import { toItem, whenReady } from './decoding.ts'
import type { Link } from './link.ts'
import { addressed } from './pushing.ts'

const SCHEDULE_OPTIONS = [
  'item',
  'cron',
  'timeZone',
  'every',
  'priority',
  'name',
  'group',
  'maxAttempts',
  'backoff',
  'expires',
] as const

/** Adds those of the queue's push defaults that a schedule can use. */
export function scheduleOperation<T>(
  link: Link,
  name: string,
  options: ScheduleOptions<T>,
): OperationOf<'schedule'> | Promise<OperationOf<'schedule'>> {
  const { item, ...own } = checkOptions(options, SCHEDULE_OPTIONS)
  const { delay, timeZone, groupFailure, inOrder, ...defaults } = link.pushDefaults ?? {}
  if (own.cron) Object.assign(defaults, { timeZone })
  // As in a push, `null` is the same as leaving an option out.
  const given = Object.fromEntries(Object.entries(own).filter(([, value]) => value !== null))
  const fields = { ...defaults, ...toWire<object>({ ...given, schedule: name }, 'options') }
  const operation = whenReady(
    encodeValue(item, 'item', link.codec),
    (encoded) => ({ ...fields, op: 'schedule', item: encoded }) as OperationOf<'schedule'>,
  )
  return addressed(link, operation)
}

export async function listSchedules<T>(link: Link): Promise<Schedule<T>[]> {
  const all: Schedule<string>[] = []
  await link.connection.callInSlices<'schedules'>({ op: 'schedules' }, ({ schedules, cursor }) => {
    all.push(...schedules)
    return cursor === undefined ? undefined : { op: 'schedules', cursor }
  })
  return all.map((each) => ({ ...each, item: toItem(link, each.item) }))
}
