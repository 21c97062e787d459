import { CANCELLATION, hasCode, QueueError } from '../errors.ts'
import type { Notice } from '../protocol/messages.ts'
import type { Attempt, Report } from './attempt.ts'
import { Interruptions, isOutOfSight, type Tally } from './interruptions.ts'
import type { Link } from './link.ts'

/** So that two renewals in a row can fail before a lease is lost. */
const RENEWALS_PER_LEASE = 3

/** Renews the leases of a consumer's running jobs, and tells their handlers when one is gone. */
export class LeaseKeeper<T> {
  readonly #link: Link
  readonly #leaseMs: number
  readonly #report: Report
  /** Each with the page's tally from when it began. */
  readonly #running = new Map<Attempt<T>, Tally>()
  readonly #interruptions: Interruptions
  #cancelTimer: (() => void) | undefined

  constructor(link: Link, leaseMs: number, report: Report) {
    this.#link = link
    this.#leaseMs = leaseMs
    this.#report = report
    // The queue must hear that the page is hidden before it is frozen, and a lease may have lapsed.
    this.#interruptions = new Interruptions(link.clock, () => {
      for (const attempt of this.#running.keys()) void this.#renew(attempt)
    })
  }

  add(attempt: Attempt<T>): void {
    this.#running.set(attempt, this.#interruptions.tally)
    this.#setTimer()
  }

  /** The timer runs on for the next job, since setting one for each is slow. */
  delete(attempt: Attempt<T>): void {
    const before = this.#running.get(attempt)
    const now = this.#interruptions.tally
    this.#running.delete(attempt)
    attempt.wasInterrupted ||= before?.suspensions !== now.suspensions
    attempt.wasDisturbed = before?.changes !== now.changes
  }

  stop(): void {
    this.#cancelTimer?.()
    this.#interruptions.stop()
  }

  takeAllAway(reason: unknown): void {
    for (const attempt of this.#running.keys()) this.#takeAway(attempt, reason)
  }

  hear({ events }: Notice, isFresh: boolean): void {
    const idsOf = (wanted: string): Set<string> =>
      new Set(events.flatMap(([type, ids]) => (type === wanted ? ids : [])))
    const [cancelled, overdue] = [idsOf('cancelled'), idsOf('overdue')]
    const isInDoubt = isFresh || events.some(([type]) => type === 'cleared' || type === 'missed')
    if (cancelled.size + overdue.size === 0 && !isInDoubt) return
    for (const attempt of this.#running.keys()) {
      if (cancelled.has(attempt.job.id)) this.#cancel(attempt)
      // A message is not held back in a hidden tab, as the timer below is.
      else if (isInDoubt || overdue.has(attempt.job.id)) void this.#renew(attempt)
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
    if (this.#cancelTimer) return
    const intervalMs = this.#leaseMs / RENEWALS_PER_LEASE
    this.#interruptions.expect(intervalMs)
    this.#cancelTimer = this.#link.clock.setTimer(() => {
      this.#cancelTimer = undefined
      this.#interruptions.expect(Infinity)
      if (this.#running.size > 0) this.#setTimer()
      return Promise.all([...this.#running.keys()].map((attempt) => this.#renewWhenDue(attempt)))
    }, intervalMs)
  }

  /** It counts turns of the timer, since the clock may have leapt or the page stood still. */
  async #renewWhenDue(attempt: Attempt<T>): Promise<void> {
    if (++attempt.missedRenewals === RENEWALS_PER_LEASE) {
      const { id, queue } = attempt.job
      const message = `The lease on job ${id} could not be renewed in time.`
      attempt.wasInterrupted = true
      attempt.abort(new QueueError('LEASE_LOST', message, { queue }))
    }
    if (attempt.renewals === 0) await this.#renew(attempt)
  }

  async #renew(attempt: Attempt<T>): Promise<void> {
    attempt.renewals++
    try {
      await attempt.lease.renew(isOutOfSight(this.#link))
      attempt.missedRenewals = 0
    } catch (error) {
      if (!this.#running.has(attempt)) return
      // The notice of it may have come before the job did, or while the watch was down.
      if (Object(error).cause?.name === CANCELLATION) return this.#cancel(attempt)
      if (hasCode(error, 'LEASE_LOST')) this.#takeAway(attempt, error)
      this.#report(error, attempt.lease.job)
    } finally {
      attempt.renewals--
    }
  }
}
