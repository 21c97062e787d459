import { hasCode } from '../../errors.ts'
import type { WirePushOptions } from '../../protocol/fields.ts'
import { keyAfter } from '../../storage/run.ts'
import { nextCronSlot } from '../../time/cron.ts'
import { textKey, timeKey } from '../layout.ts'
import { SLICE, type Transaction } from '../transaction.ts'
import { addJob } from './adding.ts'
import { isFull, withinCapacity } from './capacity.ts'
import { resolveSlotOptions } from './push-options.ts'
import type { Timer } from './timers.ts'

/** A smaller step back is sat out, so that no slot runs twice. */
const CLOCK_RESET_MS = 60 * 60_000
/** Each may hold an item of 64 KiB. */
const RESET_SLICE = 32
const STORAGE_RETRY_MS = 60_000

export type Timing = { cron: string; timeZone: string } | { every: number }

export interface ScheduleRecord {
  name: string
  item: string
  timing: Timing
  options: WirePushOptions
  nextAt: number
  partition?: number
}

export function readSchedule(tx: Transaction, name: string): Promise<ScheduleRecord | undefined> {
  return tx.read<ScheduleRecord>('schedules', textKey(name))
}

export async function scanSchedules(
  tx: Transaction,
  limit: number,
  afterName?: string,
): Promise<ScheduleRecord[]> {
  const from = afterName === undefined ? '' : keyAfter(textKey(afterName))
  return (await tx.table('schedules').scan(limit, from)).map(([, text]) => JSON.parse(text))
}

/** The first slot after `now`. An interval keeps in step with `anchor`. */
export function nextSlot(timing: Timing, now: number, anchor: number): number | undefined {
  if ('cron' in timing) return nextCronSlot(timing.cron, timing.timeZone, now)
  return anchor + (Math.floor((now - anchor) / timing.every) + 1) * timing.every
}

const slotKey = ({ nextAt, name }: ScheduleRecord): string => timeKey(nextAt) + textKey(name)

export function saveSchedule(tx: Transaction, schedule: ScheduleRecord): void {
  tx.table('schedules').set(textKey(schedule.name), JSON.stringify(schedule))
  tx.table('slots').set(slotKey(schedule), JSON.stringify(schedule.name))
  tx.meta.scheduledAt = Math.max(tx.meta.scheduledAt, tx.now)
}

export function deleteSchedule(tx: Transaction, schedule: ScheduleRecord): void {
  tx.table('schedules').delete(textKey(schedule.name))
  tx.table('slots').delete(slotKey(schedule))
}

function moveOn(tx: Transaction, schedule: ScheduleRecord): void {
  deleteSchedule(tx, schedule)
  const nextAt = nextSlot(schedule.timing, tx.now, schedule.nextAt)
  if (nextAt !== undefined) saveSchedule(tx, { ...schedule, nextAt })
}

/** The latest slot that is not after `now`, for a schedule that is due. */
function latestSlot({ timing, nextAt }: ScheduleRecord, now: number): number {
  const after = (time: number): number => nextSlot(timing, time, nextAt) ?? Infinity
  let latest = nextAt
  // No slot lies between `end` and now.
  for (let end = now; after(latest) <= now; ) {
    const middle = Math.floor((latest + end) / 2)
    if (after(middle) <= now) latest = after(middle)
    else end = middle
  }
  return latest
}

/** Adds one job for a schedule that is due, however many of its slots have passed. */
async function runSlot(tx: Transaction, name: string): Promise<void> {
  const schedule = (await readSchedule(tx, name)) as ScheduleRecord
  const { item, options, partition } = schedule
  const eta = latestSlot(schedule, tx.now)
  const spec = resolveSlotOptions(options, eta)
  spec.policy.isSlot = options.group ? true : undefined
  try {
    await tx.atomically(() =>
      withinCapacity(tx, () => addJob(tx, item, { ...spec, eta, partition })),
    )
    tx.grows = true
  } catch (error) {
    if (!hasCode(error, 'TOO_LARGE')) throw error
  }
  moveOn(tx, schedule)
}

/** While the queue has no room its slots wait, and then count as missed. */
export const slots: Timer = {
  async dueAt(tx) {
    if (isFull(tx)) return Infinity
    return Math.max(await tx.firstTimeIn('slots'), tx.isStorageFull ? tx.now + STORAGE_RETRY_MS : 0)
  },
  async run(tx) {
    for (const [, name] of await tx.table('slots').scan(SLICE, '', timeKey(tx.now + 1))) {
      await runSlot(tx, JSON.parse(name))
      if (isFull(tx) || tx.isFull) return
    }
  },
}

/** After the clock has been set far back, brings the slots worked out before that back with it. */
export const clockReset: Timer = {
  dueAt: ({ meta, now }) =>
    meta.rescheduled || meta.scheduledAt - now > CLOCK_RESET_MS ? now : Infinity,
  async run(tx) {
    const isNew = tx.meta.scheduledAt - tx.now > CLOCK_RESET_MS
    if (isNew) tx.meta.scheduledAt = 0
    const found = await scanSchedules(
      tx,
      RESET_SLICE,
      isNew ? undefined : tx.meta.rescheduled?.name,
    )
    for (const schedule of found) moveOn(tx, schedule)
    tx.meta.rescheduled = found.length < RESET_SLICE ? undefined : { name: found.at(-1)?.name }
  },
}
