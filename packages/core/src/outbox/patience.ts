import type { JobInfo } from '../api/job.ts'
import type { Note, Trouble } from './holds.ts'
import { mayBeOwnFault } from './policy.ts'

const HOUR_MS = 60 * 60_000
const DAY_MS = 24 * HOUR_MS
/** Of a longer gap between answers, the rest was spent offline or closed, or is a clock's jump. */
const LONGEST_GAP_MS = 3 * HOUR_MS
/** A proxy gives these while the server behind it is down, so a day of them counts for less. */
const GATEWAY_STATUSES = [408, 502, 504]
const GATEWAY_DAYS = 7

/** Counts an answer in `note`. Returns why the request is now given up, if it is. */
export function countAnswer(
  note: Note,
  { status = 0, askedMs }: Trouble,
  { failures, maxAttempts }: Pick<JobInfo, 'failures' | 'maxAttempts'>,
  now: number,
): string | undefined {
  if (status >= 500) {
    note.serverErrors = (note.serverErrors ?? 0) + 1
    if (note.serverErrors + failures >= maxAttempts) return `It has had ${maxAttempts} attempts.`
  }
  if (maxAttempts < Infinity && status >= 500) return undefined
  if (!mayBeOwnFault(status, askedMs !== undefined)) return undefined
  const { at, waitedMs } = note.fault ?? { at: now, waitedMs: 0 }
  const days = GATEWAY_STATUSES.includes(status) ? GATEWAY_DAYS : 1
  const gapMs = Math.min(Math.max(now - at, 0), LONGEST_GAP_MS)
  note.fault = { at: now, waitedMs: waitedMs + Math.ceil(gapMs / days) }
  if (note.fault.waitedMs < DAY_MS) return undefined
  return `It has been tried for ${days === 1 ? 'a day' : `${days} days`}.`
}
