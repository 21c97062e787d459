import type { JobInfo } from '../api/job.ts'
import { DEFAULT_MAX_ATTEMPTS } from '../limits.ts'
import { PermanentError, RetryLater } from '../queue/verdicts.ts'
import { systemRandom } from '../random.ts'
import { type BackoffPolicy, DEFAULT_BACKOFF, nextPauseMs } from '../time/backoff.ts'

/** Short, since nothing may announce that the trouble is over. */
export const HTTP_BACKOFF: BackoffPolicy = { ...DEFAULT_BACKOFF, maxMs: 60_000 }

/** How many 409s are taken to mean that the server is still working on an earlier attempt. */
export const MAX_CONFLICTS = 10

// A server's mistake must neither spin a consumer nor put a job off for good.
const SHORTEST_RETRY_AFTER_MS = 1000
const LONGEST_RETRY_AFTER_MS = 24 * 60 * 60_000

/** What an HTTP status means for a job. */
export type StatusVerdict = 'done' | 'retry' | 'unauthorized' | 'refused'

/** 2xx is `done`; 408, 425, 429 and 5xx `retry`; 401 `unauthorized`; the rest `refused`. */
export function judgeStatus(status: number): StatusVerdict {
  if (status >= 200 && status < 300) return 'done'
  if (status === 401) return 'unauthorized'
  return status >= 500 || [408, 425, 429].includes(status) ? 'retry' : 'refused'
}

/**
 * Whether an answer may be this request's own fault, so that it could go on for ever. A 503 or a
 * `Retry-After` is about the server, and is waited out.
 */
export function mayBeOwnFault(status: number, isAskedToWait: boolean): boolean {
  return !isAskedToWait && (status === 408 || (status >= 500 && status !== 503))
}

/**
 * The outbox's policy, for a `work` handler. Returns a 2xx response. It throws `RetryLater` for
 * passing trouble or a 401, an `Error` that uses an attempt for a fault that may last, such as a
 * plain 500, and `PermanentError` for a refusal. Give it `job`, so that it can count.
 */
export function checkResponse(
  response: Response,
  job: Pick<JobInfo, 'attempt'> & Partial<JobInfo> = { attempt: 1 },
): Response {
  const { status } = response
  const { attempt, failures = 0, maxAttempts = DEFAULT_MAX_ATTEMPTS } = job
  const verdict = judgeStatus(status)
  if (verdict === 'done') return response
  const message = describeStatus(response)
  const askedMs = retryAfterMs(response, Date.now())
  const errorOf = (Type: new (message: string) => Error): Error =>
    Object.assign(new Type(message), { status })

  // The server may still be working on an earlier attempt.
  if (status === 409 && (askedMs !== undefined || attempt > 1) && failures < MAX_CONFLICTS) {
    throw errorOf(Error)
  }
  if (verdict === 'refused') throw errorOf(PermanentError)
  const isCounted = status >= 500 && ![DEFAULT_MAX_ATTEMPTS, Infinity].includes(maxAttempts)
  if (isCounted || mayBeOwnFault(status, askedMs !== undefined)) throw errorOf(Error)
  throw new RetryLater(askedMs ?? nextPauseMs(HTTP_BACKOFF, attempt - 1, systemRandom), message)
}

export function describeStatus({ status, statusText }: Response): string {
  return `The server answered ${`${status} ${statusText}`.trim()}.`
}

/** The pause that a response asks for. A date counts from the server's clock, if it gave that. */
export function retryAfterMs({ headers }: Response, now: number): number | undefined {
  const text = headers.get('retry-after') ?? ''
  const pauseMs = /[a-z]{3}/i.test(text)
    ? parseHttpDate(text) - (parseHttpDate(headers.get('date') ?? '') || now)
    : Number(text || Number.NaN) * 1000
  if (Number.isNaN(pauseMs)) return undefined
  return Math.ceil(Math.min(Math.max(pauseMs, SHORTEST_RETRY_AFTER_MS), LONGEST_RETRY_AFTER_MS))
}

/** The oldest of HTTP's three forms ends with its year, and names no zone. */
function parseHttpDate(text: string): number {
  return Date.parse(/ \d{4}$/.test(text) ? `${text} GMT` : text)
}
