import { CANCELLATION, hasCode, QueueError } from '../errors.ts'
import type { Notice } from '../protocol/messages.ts'
import type { Attempt, Report } from './attempt.ts'
import type { Link } from './link.ts'

/** So that two renewals in a row can fail before a lease is lost. */
const RENEWALS_PER_LEASE = 3

/** Renews the leases of a consumer's running jobs, and tells their handlers when one is gone. */
export class LeaseKeeper<T> {
  readonly #link: Link
  readonly #leaseMs: number
  readonly #report: Report
  readonly #running = new Set<Attempt<T>>()
  #cancelTimer: (() => void) | undefined

  constructor(link: Link, leaseMs: number, report: Report) {
    this.#link = link
    this.#leaseMs = leaseMs
    this.#report = report
  }

  add(attempt: Attempt<T>): void {
    this.#running.add(attempt)
    this.#setTimer()
  }

  /** The timer runs on for the next job, since setting one for each is slow. */
  delete(attempt: Attempt<T>): void {
    this.#running.delete(attempt)
  }

  stop(): void {
    this.#cancelTimer?.()
  }

  takeAllAway(reason: unknown): void {
    for (const attempt of this.#running) this.#takeAway(attempt, reason)
  }

  hear({ events }: Notice, isFresh: boolean): void {
    const cancelled = new Set(events.flatMap(([type, ids]) => (type === 'cancelled' ? ids : [])))
    const isInDoubt = isFresh || events.some(([type]) => type === 'cleared' || type === 'missed')
    if (cancelled.size === 0 && !isInDoubt) return
    for (const attempt of this.#running) {
      if (cancelled.has(attempt.job.id)) this.#cancel(attempt)
      else if (isInDoubt) void this.#renew(attempt)
    }
  }

  #cancel(attempt: Attempt<T>): void {
    const { id, queue } = attempt.job
    this.#takeAway(attempt, new QueueError('CANCELLED', `Job ${id} was cancelled.`, { queue }))
  }

  #takeAway(attempt: Attempt<T>, reason: unknown): void {
    this.delete(attempt)
    attempt.takeAway(reason)
  }

  #setTimer(): void {
    this.#cancelTimer ??= this.#link.clock.setTimer(() => {
      this.#cancelTimer = undefined
      if (this.#running.size > 0) this.#setTimer()
      return Promise.all([...this.#running].map((attempt) => this.#renew(attempt)))
    }, this.#leaseMs / RENEWALS_PER_LEASE)
  }

  async #renew(attempt: Attempt<T>): Promise<void> {
    const { id, queue } = attempt.job
    const now = this.#link.clock.now()
    if (now >= attempt.endsAt) {
      const message = `The lease on job ${id} could not be renewed in time.`
      attempt.abort(new QueueError('LEASE_LOST', message, { queue }))
    }
    if (attempt.isRenewing) return
    attempt.isRenewing = true
    try {
      await attempt.lease.extend()
      attempt.endsAt = now + this.#leaseMs
    } catch (error) {
      if (!this.#running.has(attempt)) return
      // The notice of it may have come before the job did, or while the watch was down.
      if (Object(error).cause?.name === CANCELLATION) return this.#cancel(attempt)
      if (hasCode(error, 'LEASE_LOST')) this.#takeAway(attempt, error)
      this.#report(error, attempt.lease.job)
    } finally {
      attempt.isRenewing = false
    }
  }
}
