import type { RunningJob } from '../api/queue.ts'
import { PermanentError, RetryLater } from '../queue/verdicts.ts'
import { systemRandom } from '../random.ts'
import { type BackoffPolicy, backoffOf, nextPauseMs } from '../time/backoff.ts'
import type { StoredRequest } from './api.ts'
import { Breaker } from './breaker.ts'
import { Exchange, type ExchangeContext } from './exchange.ts'
import { type Note, Trouble } from './holds.ts'
import { Overwrites } from './overwrites.ts'
import { countAnswer } from './patience.ts'
import { HTTP_BACKOFF } from './policy.ts'
import type { StoredResponse } from './response.ts'
import { UnownedBacklog } from './unowned.ts'
import { UploadTurns } from './upload-turns.ts'

/** About a quarter of an hour's worth. */
const UNANSWERED_TO_REPORT = 20

export interface SenderEvents {
  /** A request's owner turned out not to be signed in. The sender must get no more of theirs. */
  onOwnerGone(name: string): void
  /** A server that requests are being held for is answering again. */
  onRecovery(): void
  isStopping(): boolean
}

/** The outbox's handler: it makes an attempt, and decides how long trouble holds the request. */
export class Sender {
  readonly #context: ExchangeContext
  readonly #events: SenderEvents
  readonly #backoff: BackoffPolicy
  readonly #breaker: Breaker
  readonly #uploads: UploadTurns
  readonly #overwrites: Overwrites
  readonly #backlog: UnownedBacklog
  /** Counts the reasons to try again at once. One may come while an attempt is failing. */
  #wakeUps = 0

  constructor(context: ExchangeContext, events: SenderEvents) {
    this.#context = context
    this.#events = events
    this.#backoff = backoffOf(context.options.backoff ?? {}, HTTP_BACKOFF)
    this.#breaker = new Breaker(context.clock)
    this.#uploads = new UploadTurns(context.clock)
    this.#overwrites = new Overwrites(context)
    this.#backlog = new UnownedBacklog(context)
  }

  wake(evenIfAskedToWait: boolean): void {
    this.#wakeUps++
    this.#breaker.probeNow(evenIfAskedToWait)
  }

  async handle(job: RunningJob<StoredRequest>): Promise<StoredResponse> {
    const exchange = new Exchange(this.#context, job)
    const wakeUps = this.#wakeUps
    try {
      await this.#backlog.admit(job)
      const response = await this.#send(exchange, job)
      const result = await exchange.finish(response)
      // The app may take a 404 to a DELETE for success, but no refused PUT has written anything.
      if (response.ok || exchange.request.method === 'DELETE') {
        await this.#overwrites.cancelEarlier(job, exchange.request).catch(this.#context.report)
      }
      return result
    } catch (error) {
      const verdict = this.#judge(error, exchange.note, job, wakeUps !== this.#wakeUps)
      const isHeld = verdict instanceof RetryLater
      // Not awaited, so that it shares a commit with the verdict.
      void job.progress(isHeld ? exchange.note : noteForRetry(exchange.note))
      throw verdict
    }
  }

  async #send(exchange: Exchange, job: RunningJob<StoredRequest>): Promise<Response> {
    const request = await exchange.prepare()
    // A 401 or a 429 is about one person.
    const server = `${new URL(request.url).origin} ${job.name}`
    const { clock } = this.#context
    const { expires = Infinity } = job
    const waitsFrom = clock.now()
    return this.#uploads.run(exchange.request.body?.length ?? 0, async () => {
      // The wait for its turn may have been long.
      const hasExpired = waitsFrom < expires && expires <= clock.now()
      if (hasExpired || job.signal.aborted || this.#events.isStopping()) {
        throw new RetryLater(0, 'It was put off.')
      }
      this.#breaker.admit(server, exchange.note)
      try {
        const response = await exchange.send(request)
        if (this.#breaker.answered(server)) this.#events.onRecovery()
        return response
      } catch (error) {
        const isTheirs = error instanceof Trouble && error.cause !== 'owner' && !job.signal.aborted
        if (isTheirs && error.status !== 409) this.#breaker.failed(server, job.id, error)
        throw error
      }
    })
  }

  /** Turns what ended an attempt into what the handler throws, and writes it in `note`. */
  #judge(error: unknown, note: Note, job: RunningJob<StoredRequest>, wasWoken: boolean): unknown {
    const trouble =
      error instanceof RetryLater
        ? new Trouble('app', error.message || 'It was put off.', { askedMs: error.delayMs })
        : error
    if (!(trouble instanceof Trouble)) return error
    const { cause, leastMs, askedMs, message, status } = trouble
    const now = this.#context.clock.now()
    const gaveUp = countAnswer(note, trouble, job, now)
    if (gaveUp) return Object.assign(new PermanentError(`${message} ${gaveUp}`), { status })
    if (cause === 'owner') this.#events.onOwnerGone(job.name as string)

    this.#tellOf(trouble, note, job)

    // Counted by cause, so that new trouble starts with a short pause however long the last was.
    const holds = note.holds?.[cause] ?? 0
    note.holds = { ...note.holds, [cause]: holds + 1 }
    const hasCredentials = this.#context.options.credentials !== undefined
    const isRefreshing = status === 401 && note.status !== 401 && hasCredentials
    // The server needs time to finish, and it gets only so many 409s: no wake-up may use them up.
    const isConflict = status === 409
    const needsNoPause = cause === 'owner' || isRefreshing || (wasWoken && !isConflict)
    const earlier = isConflict ? (note.conflicts as number) - 1 : holds
    const pauseMs = askedMs ?? (needsNoPause ? 0 : Math.max(leastMs, this.#pauseMs(job, earlier)))
    const isAskedFor = askedMs !== undefined || isConflict
    Object.assign(note, { cause, status, dueAt: now + pauseMs, isAskedFor, isRefreshing })
    return new RetryLater(pauseMs, message)
  }

  /** Reports trouble that may be this request's alone, and so may never pass. Each is told once. */
  #tellOf({ status = 0, cause, message, leastMs }: Trouble, note: Note, job: { id: string }): void {
    const { report } = this.#context
    if (status >= 500 && note.serverErrors === 1) {
      report(Object.assign(new Error(`${message} The request is held.`), { status }), job)
    }
    const { navigator } = globalThis as { navigator?: { onLine?: boolean } }
    // With `leastMs`, the breaker held it and it was not sent.
    if (cause !== 'offline' || leastMs > 0 || !navigator?.onLine) return
    note.unanswered = (note.unanswered ?? 0) + 1
    if (note.unanswered === UNANSWERED_TO_REPORT) {
      report(new Error(`${message}. The device is online, so check the server's CORS rules.`), job)
    }
  }

  #pauseMs({ item }: RunningJob<StoredRequest>, earlier: number): number {
    const policy =
      item.backoff === undefined ? this.#backoff : backoffOf(item.backoff, HTTP_BACKOFF)
    return nextPauseMs(policy, earlier, systemRandom)
  }
}

/** What a failed request remembers. Its counts start again if it is retried. */
function noteForRetry({ attempt, isInDoubt, refusals, target, timeouts }: Note): Note {
  return { attempt, isInDoubt, refusals, target, timeouts }
}
