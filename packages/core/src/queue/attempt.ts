import type { RunningJob } from '../api/queue.ts'
import { hasCode } from '../errors.ts'
import { sleep } from '../time/clock.ts'
import { unstorableResult } from './decoding.ts'
import { networkBehind } from './device.ts'
import { type EncodedValue, encodeOptional, type JobLease } from './lease.ts'
import type { Link } from './link.ts'
import { PermanentError, RetryLater } from './verdicts.ts'
import { isLasting } from './watcher.ts'

const RESETTLE_PAUSE_MS = 1000

export type Verdict = { result: unknown } | { error: unknown }
export type Report = (error: unknown, job?: { id: string }) => void

/** One run of a handler on one job, from its lease to its settlement. */
export class Attempt<T> {
  readonly lease: JobLease<T>
  readonly job: RunningJob<T>
  /** How many renewals have been due since the last that got through. */
  missedRenewals = 0
  /** How many times its page had been suspended when it began. */
  suspensions = 0
  /** Set if the lease may have ended, since the queue was out of reach, or the page stood still. */
  wasInterrupted = false
  isRenewing = false
  readonly #link: Link
  readonly #report: Report
  /** Made on demand: most handlers never look, and one costs more than the rest of an attempt. */
  #controller: AbortController | undefined
  #isTakenAway = false

  constructor(link: Link, lease: JobLease<T>, report: Report) {
    this.lease = lease
    this.#link = link
    this.#report = report
    const controller = (): AbortController => this.#abortController()
    this.job = {
      ...lease.job,
      lastProgress: lease.job.progress,
      progress: (value) => {
        const stored = lease.progress(value)
        // Handlers often do not await it.
        stored.catch((error) => this.#isTakenAway || report(error, lease.job))
        return stored
      },
      get signal() {
        return controller().signal
      },
    }
  }

  abort(reason: unknown): void {
    this.#abortController().abort(reason)
  }

  /** The job is no longer this consumer's, so whatever the handler makes of it is dropped. */
  takeAway(reason: unknown): void {
    this.#isTakenAway = true
    this.abort(reason)
  }

  /** Sends the verdict at once, and again through passing trouble for up to `leaseMs`. */
  async settle(verdict: Verdict, leaseMs: number): Promise<void> {
    const { clock, connection } = this.#link
    if (this.#isTakenAway) return
    const send = this.#senderFor(verdict)
    const startedAt = clock.now()
    for (let waitedMs = 0; ; waitedMs += RESETTLE_PAUSE_MS) {
      try {
        return await send()
      } catch (error) {
        if (connection.closed.aborted) return
        this.#report(error, this.lease.job)
        if (
          isLasting(error) ||
          hasCode(error, 'LEASE_LOST') ||
          Math.max(waitedMs, clock.now() - startedAt) >= leaseMs
        )
          return
        await sleep(clock, RESETTLE_PAUSE_MS, connection.closed)
      }
    }
  }

  #senderFor(verdict: Verdict): () => Promise<void> {
    const { lease } = this
    if ('result' in verdict) {
      const result = this.#encode(verdict.result)
      return () => lease.ackEncoded(result)
    }
    const { error } = verdict
    if (error instanceof RetryLater) {
      const reason = error.message.slice(0, 1000) || undefined
      return () => lease.release({ delay: error.delayMs, reason })
    }
    const network = error instanceof PermanentError ? undefined : networkBehind(error)
    // A day offline is not a day of errors.
    if (network !== 'offline') this.#report(error, lease.job)
    if (error instanceof PermanentError) return () => lease.abort(error)
    return () => (this.wasInterrupted ? lease.release() : lease.failOn(error, network))
  }

  /** The work is done even if its result cannot be stored, and must not be done again. */
  #encode(result: unknown): EncodedValue {
    const explain = (error: unknown): string => {
      this.#report(error, this.lease.job)
      return unstorableResult(error)
    }
    try {
      const encoded = encodeOptional(result, 'result')
      return encoded instanceof Promise ? encoded.catch(explain) : encoded
    } catch (error) {
      return explain(error)
    }
  }

  #abortController(): AbortController {
    this.#controller ??= new AbortController()
    return this.#controller
  }
}
