import { type Commit, hasEvent, type StoredJob } from '../commits.ts'
import type { World } from '../world.ts'
import { Deadlines, mayBeOver, SAT_OUT_MS } from './deadlines.ts'

/** A wait may end once `lengthMs` has passed since `sinceMs`. */
type Length = [sinceMs: number, lengthMs: number]

/** A `delay`, a `maxDelay` or a backoff lasts for its length, in elapsed time. */
export function checkWaits({ ledger, scheduler }: World): (commit: Commit) => void {
  const lengths = new Map<string, Length[]>()
  const waits = new Deadlines(scheduler)
  /** For jobs with a `maxDelay`: when it began, by when it ends, and the job's last push. */
  const limits = new Map<string, { sinceMs: number; endsAtMs: number; pushedAtMs: number }>()

  function notePush({ beganAtMs }: Commit, id: string, maxDelay: number): void {
    const endsAtMs = scheduler.elapsedMs + maxDelay
    const limit = limits.get(id) ?? { sinceMs: beganAtMs, endsAtMs, pushedAtMs: beganAtMs }
    // After a step back, it starts again at worst with the next replacement.
    if (scheduler.hasSteppedBackSince(limit.pushedAtMs)) limit.endsAtMs = endsAtMs
    limits.set(id, { ...limit, pushedAtMs: beganAtMs })
  }

  function begin(commit: Commit, job: StoredJob, isNew: boolean): void {
    const { id } = job
    const { delay, maxDelay, backoff } = (ledger.entryOf(job)?.options ?? {}) as Record<
      string,
      number
    >
    const lengthMs = isNew ? delay : hasEvent(commit, id, 'retrying') ? backoff : undefined
    if (!lengthMs) {
      // A job that `retryAll` brought back waits out what is left of its delay.
      if (delay && hasEvent(commit, id, 'updated')) waits.set(id, delay)
      return
    }
    const limit = isNew ? limits.get(id) : undefined
    const own: Length = [commit.beganAtMs, lengthMs]
    lengths.set(id, limit ? [own, [limit.sinceMs, maxDelay as number]] : [own])
    const leftMs = Math.max(0, (limit?.endsAtMs ?? Infinity) - scheduler.elapsedMs)
    waits.set(id, lengthMs, Math.min(lengthMs, leftMs))
  }

  function end(commit: Commit, { id, lapsed }: StoredJob): void {
    const state = commit.after.get(id)?.state
    const isDue =
      state === 'ready' || state === 'blocked' || hasEvent(commit, id, 'reserved', 'done')
    const isOver = lengths.get(id)?.some((length) => mayBeOver(scheduler, ...length))
    // A replacement or a retry may cut a wait short, and so may the holder of a lapsed lease.
    const isCutShort = lapsed || hasEvent(commit, id, 'updated')
    ledger.check(!isDue || isCutShort || isOver !== false, `the wait of job ${id} ended early`)
    lengths.delete(id)
    waits.delete(id)
  }

  return (commit) => {
    const { before, after } = commit
    const { latest } = scheduler.wallSince(commit.beganAtMs)
    const isChanged = (id: string): boolean =>
      hasEvent(commit, id, 'pushed', 'updated', 'reserved', 'retrying')
    for (const [id, job] of before) {
      if (job.state === 'delayed' && (after.get(id)?.state !== 'delayed' || isChanged(id))) {
        end(commit, job)
      }
    }
    for (const [id, job] of after) {
      const entry = ledger.entryOf(job)
      const { delay, maxDelay } = entry?.options ?? {}
      const isNew = entry !== ledger.entryOf(before.get(id))
      if (isNew && maxDelay) notePush(commit, id, Number(maxDelay))
      if (job.state === 'delayed' && isChanged(id)) begin(commit, job, isNew)
      // A queue that comes to it late takes that for a clock that has stepped forward again.
      const old = before.get(id)
      const isLate = old?.etaBeforeStep === job.eta && latest - old.eta > SAT_OUT_MS
      if (isLate && job.state === 'delayed') waits.set(id, job.waitMs as number)
      const isAtOnce = isNew && job.state !== 'delayed' && job.state !== 'failed'
      ledger.check(!isAtOnce || !delay || maxDelay, `job ${id} did not wait`)
    }
    for (const id of waits.missedBy(commit)) ledger.check(false, `job ${id} waits too long`)
  }
}
