import type { JobInfo } from '../api/job.ts'
import type { Queue, RunningJob } from '../api/queue.ts'
import { hasCode, messageOf, QueueError } from '../errors.ts'
import type { Report } from '../queue/attempt.ts'
import { PermanentError, RetryLater } from '../queue/verdicts.ts'
import { setAwakeTimer } from '../time/awake-timer.ts'
import type { Clock } from '../time/clock.ts'
import type { OutboxOptions, StoredRequest } from './api.ts'
import { NOT_SIGNED_IN, type Note, Trouble } from './holds.ts'
import { targetOf } from './overwrites.ts'
import { isAnonymous, ownerOfJob, whoIsSignedIn } from './owners.ts'
import { describeStatus, judgeStatus, MAX_CONFLICTS, retryAfterMs } from './policy.ts'
import { withChanges } from './request.ts'
import { isStrayPage, reviveResponse, type StoredResponse, storeResponse } from './response.ts'

const BASE_TIMEOUT_MS = 60_000
/** `fetch` does not tell a slow transfer from a dead one, so the timeout allows for the worst link. */
const SLOWEST_BYTES_PER_MS = 1.024
/** The timeout doubles this many times, for a server that is slower still. */
const MAX_DOUBLINGS = 4
/** What a large response is taken to hold, at least. */
const LARGE_RESPONSE_BYTES = 2 ** 20
const EXCERPT_CHARS = 500

export interface ExchangeContext {
  queue: Queue<StoredRequest>
  options: OutboxOptions
  clock: Clock
  timeoutMs: number | undefined
  report: Report
}

/** One attempt at one request. Its steps throw `Trouble` to hold it, `PermanentError` to fail it. */
export class Exchange {
  /** For the next attempt. */
  readonly note: Note
  /** As it is sent, once it has been prepared. */
  request: StoredRequest
  readonly #context: ExchangeContext
  readonly #job: RunningJob<StoredRequest>
  readonly #controller = new AbortController()

  constructor(context: ExchangeContext, job: RunningJob<StoredRequest>) {
    this.#context = context
    this.#job = job
    this.request = { ...job.item, owner: ownerOfJob(job) }
    this.note = noteFor(job)
    job.signal.addEventListener('abort', () => this.#controller.abort(job.signal.reason))
  }

  /** Applies `prepare`, and returns the request as `fetch` will get it, but for credentials. */
  async prepare(): Promise<Request> {
    const { options } = this.#context
    const { prepare, idempotencyHeader = 'Idempotency-Key' } = options
    const { id, revision, after = [], results = [] } = this.#job
    try {
      const parents = results.map((result, at) => reviveResponse(result, after[at] as string))
      const changes = await this.#inTime(prepare?.(this.request, parents, this.#info()))
      this.request = withChanges(this.request, changes ?? {})
      const { url, method, headers, body, fetchOptions } = this.request
      const request = new Request(url, { ...fetchOptions, method, headers, body } as RequestInit)
      if (idempotencyHeader && !request.headers.has(idempotencyHeader)) {
        const { refusals } = this.note
        const key = refusals ? `${id}-${revision}-${refusals}` : `${id}-${revision}`
        request.headers.set(idempotencyHeader, options.quoteIdempotencyKey ? `"${key}"` : key)
      }
      const target = targetOf(this.request)
      this.note.target = target === undefined ? undefined : { url: target, revision }
      return request
    } catch (cause) {
      if (cause instanceof RetryLater || cause instanceof PermanentError) throw cause
      const message = `It could not be prepared, and was not sent: ${messageOf(cause)}`
      if (this.#controller.signal.aborted) throw new Trouble('app', message)
      throw new PermanentError(message, { cause })
    }
  }

  /** Adds credentials, and returns once a final response has begun. */
  async send(request: Request): Promise<Response> {
    const { note } = this
    const { options, clock } = this.#context
    const { body, fetchOptions } = this.request
    const init = { redirect: 'manual', ...fetchOptions, signal: this.#controller.signal }
    // Cookies would make it the request of whoever is signed in.
    if (isAnonymous(this.#job, options)) init.credentials = 'omit'
    else await this.#authorize(request)

    const sending = fetch(request, init as RequestInit)
    const response = await this.#inTime(sending, body?.length).catch((error) => {
      note.isInDoubt = true
      if (hasCode(error, 'TIMEOUT')) note.timeouts = (note.timeouts ?? 0) + 1
      throw new Trouble('offline', `The server could not be reached: ${messageOf(error)}`)
    })
    const { status } = response
    const verdict = judgeStatus(status)
    const askedMs = retryAfterMs(response, clock.now())
    note.wasRefused = verdict === 'unauthorized'
    // A proxy that gave up waiting does not stop the server behind it.
    if (status > 500) note.isInDoubt = true
    // The server may still be working on an earlier attempt.
    const { conflicts = 0 } = note
    if (status === 409 && (askedMs !== undefined || note.isInDoubt) && conflicts < MAX_CONFLICTS) {
      note.conflicts = conflicts + 1
    } else if (verdict === 'done' || verdict === 'refused') return response
    discard(response)
    const cause = verdict === 'unauthorized' ? 'credentials' : 'server'
    throw new Trouble(cause, describeStatus(response), { askedMs, status })
  }

  /** Gives the response to the app, and returns the job's result. */
  async finish(response: Response): Promise<StoredResponse> {
    try {
      // Running out of time breaks the body's stream, so this never rejects.
      const stored = await this.#withDeadline(storeResponse(response))
      if (stored.body === 'cut off' && response.ok && !this.note.wasCutOff) {
        // As good as a lost reply. Only once, in case this server's responses never end.
        this.note.wasCutOff = true
        throw new Trouble('offline', 'The response was cut off.')
      }
      if (response.ok && isStrayPage(this.request, response, stored)) {
        throw failure(response, STRAY_PAGE)
      }
      if ((await this.#tellApp(response, stored)) === 'done' || response.ok) return stored
      throw failure(response, describeRefusal(response, stored))
    } catch (error) {
      if (error instanceof PermanentError && this.#needsNewKey(response)) {
        this.note.refusals = (this.note.refusals ?? 0) + 1
        this.note.isInDoubt = false
      }
      throw error
    } finally {
      discard(response)
    }
  }

  /**
   * A server replays its refusal for the same key. But a redirect, or a 403 for a lapsed session,
   * comes before the key is read, and says nothing of an earlier attempt that may have been applied.
   */
  #needsNewKey({ status }: Response): boolean {
    return status >= 400 && !(status === 403 && this.note.isInDoubt)
  }

  async #authorize(request: Request): Promise<void> {
    const { options, report } = this.#context
    const { owner } = this.request
    const checkOwner = async (): Promise<void> => {
      if (owner === undefined || owner === (await this.#inTime(whoIsSignedIn(options)))) return
      throw new Trouble('owner', NOT_SIGNED_IN)
    }
    try {
      await checkOwner()
      if (!options.credentials) return
      const { wasRefused = false } = this.note
      const headers = await this.#inTime(options.credentials(this.request, { wasRefused }))
      // Someone else may have signed in meanwhile, and then these are theirs.
      await checkOwner()
      if (!headers) throw new Trouble('credentials', 'There are no credentials for it.')
      new Headers(headers).forEach((value, name) => void request.headers.set(name, value))
    } catch (error) {
      if (error instanceof Trouble || error instanceof RetryLater) throw error
      report(error, this.#job)
      // The error's own message might quote a secret, and the reason is stored.
      throw new Trouble('credentials', 'Its credentials could not be had.')
    }
  }

  async #tellApp(response: Response, { body }: StoredResponse): Promise<unknown> {
    const { options, report } = this.#context
    // A large body is still on its way while the app reads it.
    const declared = Number(response.headers.get('content-length')) || 0
    const bytes = body === 'too large' ? Math.max(declared, LARGE_RESPONSE_BYTES) : 0
    try {
      return await this.#inTime(options.onResponse?.(response, this.request, this.#info()), bytes)
    } catch (cause) {
      if (cause instanceof RetryLater || cause instanceof PermanentError) throw cause
      if (!response.ok) return report(cause, this.#job)
      // The server has acted, so a fault on this side is no reason to ask it again unbidden.
      const message = `${describeStatus(response)} But onResponse failed: ${messageOf(cause)}`
      throw failure(response, message, { cause })
    }
  }

  #info(): JobInfo {
    const { item, signal, lastProgress, progress, ...info } = this.#job
    return info
  }

  /** Rejects if the attempt is aborted first, whether or not `step` heeds the signal. */
  #inTime<T>(step: T | Promise<T>, bytes = 0): Promise<T> {
    const { signal } = this.#controller
    return new Promise<T>((resolve, reject) => {
      signal.addEventListener('abort', () => reject(signal.reason))
      this.#withDeadline(Promise.resolve(step), bytes, reject).then(resolve, reject)
    })
  }

  /** Aborts the attempt if `step`, which moves this many bytes, takes too long. */
  #withDeadline<T>(step: Promise<T>, bytes = 0, onLate?: (error: unknown) => void): Promise<T> {
    const usualMs = BASE_TIMEOUT_MS + Math.ceil(bytes / SLOWEST_BYTES_PER_MS)
    const doublings = Math.min(this.note.timeouts ?? 0, MAX_DOUBLINGS)
    const { clock, timeoutMs = usualMs * 2 ** doublings } = this.#context
    const expire = (): void => {
      const error = new QueueError('TIMEOUT', `It took over ${timeoutMs} ms.`)
      this.#controller.abort(error)
      onLate?.(error)
    }
    if (timeoutMs === Infinity) return step
    const cancel = setAwakeTimer(clock, expire, timeoutMs)
    this.#controller.signal.addEventListener('abort', cancel)
    return step.finally(cancel)
  }
}

const STRAY_PAGE =
  'The server answered with a web page, so the request may not have reached the API. ' +
  "If a page is expected, send it with the header accept: 'text/html'."

/** What the last attempt left, and what its leaving nothing implies. */
function noteFor({ lastProgress, attempt, error }: RunningJob<StoredRequest>): Note {
  const note = { ...(lastProgress as Note | undefined) }
  // Format 1 left no note of a refusal, only its error.
  const wasRefused = error?.message.startsWith('The server answered 4')
  if (lastProgress === undefined && attempt === 2 && wasRefused) note.refusals = 1
  else if ((note.attempt ?? 0) < attempt - 1) note.isInDoubt = true
  note.attempt = attempt
  return note
}

function failure({ status }: Response, message: string, options?: ErrorOptions): PermanentError {
  return Object.assign(new PermanentError(message, options), { status })
}

/** Frees the connection, unless the app is reading from it. */
function discard(response: Response): void {
  response.body?.cancel().catch(() => {})
}

function describeRefusal(response: Response, { body }: StoredResponse): string {
  // Browsers give a redirect that was not followed the status 0.
  if (response.status < 400) {
    return "The server redirected it, perhaps to a sign-in page. If that is expected, send it with redirect: 'follow'."
  }
  const text = typeof body === 'string' ? '' : new TextDecoder().decode(body)
  return `${describeStatus(response)} ${text.slice(0, EXCERPT_CHARS)}`.trim()
}
