import type { RunningJob } from '../api/queue.ts'
import { unstorableResult } from './decoding.ts'
import { networkBehind } from './device.ts'
import { type EncodedValue, encodeOptional, type JobLease } from './lease.ts'
import { PermanentError, RetryLater } from './verdicts.ts'

export type Verdict = { result: unknown } | { error: unknown }
export type Report = (error: unknown, job?: { id: string }) => void

/** One run of a handler on one job, from its lease to its settlement. */
export class Attempt<T> {
  readonly lease: JobLease<T>
  readonly job: RunningJob<T>
  /** How many renewals have been due since the last that got through. */
  missedRenewals = 0
  /** How many renewals are on their way. */
  renewals = 0
  /** Set if the queue was out of reach or the page stood still, so that no error is the job's fault. */
  wasInterrupted = false
  /** Set if the page or its network changed, so that a broken request is not the job's fault. */
  wasDisturbed = false
  readonly #report: Report
  /** Made on demand: most handlers never look, and one costs more than the rest of an attempt. */
  #controller: AbortController | undefined
  #isTakenAway = false

  constructor(lease: JobLease<T>, report: Report) {
    this.lease = lease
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

  /** What sends the verdict, and can send it again. Nothing, if the job has been taken away. */
  senderFor(verdict: Verdict): (() => Promise<void>) | undefined {
    if (this.#isTakenAway) return undefined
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
    // It is tried again at once, which shows whether the trouble is over.
    if (this.wasInterrupted || (this.wasDisturbed && network)) return () => lease.release()
    return () => lease.failOn(error, network)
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
