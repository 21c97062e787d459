import { hasCode } from '../errors.ts'
import { sleep } from '../time/clock.ts'
import type { Attempt, Report, Verdict } from './attempt.ts'
import type { Link } from './link.ts'
import { isLasting } from './watcher.ts'

const RESEND_PAUSE_MS = 1000

export interface SettlerOptions {
  leaseMs: number
  report: Report
  /** Called when a verdict starts or stops being resent. */
  onChange(): void
}

/** Gets a consumer's verdicts to the queue, through passing trouble. */
export class Settler {
  /** How many verdicts have failed to get through, and are being sent again. */
  resending = 0
  /**
   * While set, a verdict outlasts a lost connection of any length, so that finished work is not done
   * again. Otherwise it is given up with its lease.
   */
  isPatient = false
  readonly #link: Link
  readonly #options: SettlerOptions

  constructor(link: Link, options: SettlerOptions) {
    this.#link = link
    this.#options = options
  }

  /** Sends the verdict at once. It never rejects. */
  async settle<T>(attempt: Attempt<T>, verdict: Verdict): Promise<void> {
    const { clock, connection } = this.#link
    const { leaseMs, report, onChange } = this.#options
    const send = attempt.senderFor(verdict)
    if (!send) return
    const startedAt = clock.now()
    let waitedMs = 0
    for (; ; waitedMs += RESEND_PAUSE_MS) {
      try {
        await send()
        break
      } catch (error) {
        if (connection.closed.aborted) break
        const isCutOff = hasCode(error, 'UNAVAILABLE', 'OUTCOME_UNKNOWN')
        if (waitedMs === 0 || !isCutOff) report(error, attempt.lease.job)
        if (isLasting(error) || hasCode(error, 'LEASE_LOST')) break
        const hasLeaseEnded = Math.max(waitedMs, clock.now() - startedAt) >= leaseMs
        if (hasLeaseEnded && !(isCutOff && this.isPatient)) break
        if (waitedMs === 0) {
          this.resending++
          onChange()
        }
        await sleep(clock, RESEND_PAUSE_MS, connection.closed)
      }
    }
    if (waitedMs === 0) return
    this.resending--
    onChange()
  }
}
