import assert from 'node:assert/strict'
import type { Commit } from '../commits.ts'

// Not the engine's own constants, so that a change to those is noticed.

/** A timer's slice, the dependants that hear of it, and one slice of a call such as `clear`. */
export const MAX_JOBS_CHANGED = 3 * 2000
/** Where a commit stops taking on work, and the slice or the call that took it past that. */
export const MAX_CHARS_CHANGED = 6 * 2 ** 20

/** A commit changes a bounded number of the jobs that were there, and of their bytes. */
export function checkBounds({ before, after, events }: Commit): void {
  // That drops whole tables, and reads no job.
  if (events.some(([type]) => type === 'cleared')) return
  let [jobs, chars] = [0, 0]
  for (const [id, job] of before) {
    if (after.get(id) === job) continue
    jobs++
    chars += after.get(id)?.rowChars ?? 0
  }
  assert(jobs <= MAX_JOBS_CHANGED, `a commit changed ${jobs} jobs`)
  assert(chars <= MAX_CHARS_CHANGED, `a commit changed ${chars} characters of jobs`)
}
