/** What the platform throws once an event has made all its subrequests, or lies too deep in a chain. */
const LIMIT_MESSAGE = /Too many subrequests|Too many API requests by single|Subrequest depth limit/i
const MAX_CAUSES = 8
/** After this many jobs in one event, fewer at once is no longer needed. */
const RECOVERY_JOBS = 1000

/** Libraries wrap what `fetch` throws. */
export function isSubrequestLimit(error: unknown): boolean {
  const errors = [error]
  for (const each of errors) {
    const { message, cause, errors: inner } = Object(each)
    if (LIMIT_MESSAGE.test(String(message ?? each))) return true
    const more = [cause, ...(Array.isArray(inner) ? inner : [])].filter(Boolean)
    errors.push(...more.slice(0, MAX_CAUSES - errors.length))
  }
  return false
}

/**
 * Paces an object's jobs by its subrequests, which only a new event tops up. When they run out, no
 * more jobs start until the next alarm. Only a job that had an alarm to itself is to blame.
 */
export class SubrequestPacing {
  /** The most jobs that may run at once. */
  width = Infinity
  #isSpent = false
  /** Counts the jobs since the alarm that ended the last wait, if there has been one. */
  #sinceAlarm: { started: number; finished: number } | undefined

  /** Whether jobs have to wait for the next alarm. */
  get isSpent(): boolean {
    return this.#isSpent
  }

  onAlarm(): void {
    if (!this.#isSpent) return
    this.#isSpent = false
    // Jobs that are cut short all together get nowhere, so no more run at once than last finished.
    if (this.#sinceAlarm) this.width = Math.max(1, this.#sinceAlarm.finished)
    this.#sinceAlarm = { started: 0, finished: 0 }
  }

  /** No job is due. */
  onIdle(): void {
    if (!this.#isSpent) this.#forget()
  }

  onStart(jobs: number): void {
    if (this.#sinceAlarm) this.#sinceAlarm.started += jobs
  }

  onFinish(): void {
    if (this.#sinceAlarm && ++this.#sinceAlarm.finished >= RECOVERY_JOBS) this.#forget()
  }

  /** A job has met a limit. True if that is its own fault. */
  onLimit(): boolean {
    this.#isSpent = true
    return this.#sinceAlarm?.started === 1
  }

  #forget(): void {
    this.width = Infinity
    this.#sinceAlarm = undefined
  }
}
