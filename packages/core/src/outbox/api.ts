import type { Duration, JobInfo } from '../api/job.ts'
import type { Backoff, PushOptions } from '../api/options.ts'
import type { Consumer } from '../api/queue.ts'

type MaybePromise<T> = T | Promise<T>

/** Headers in any form that `fetch` takes. */
export type HeadersLike = Headers | Record<string, string> | [string, string][]

/** The options of `fetch` that are stored with a request. */
export interface FetchOptions {
  cache?: 'default' | 'no-store' | 'reload' | 'no-cache' | 'force-cache'
  credentials?: 'omit' | 'same-origin' | 'include'
  mode?: 'cors' | 'same-origin'
  /** Without it a redirect fails the request, since a sign-in page would pass for success. */
  redirect?: 'follow'
  referrer?: string
  referrerPolicy?: string
}

/** A request as it is stored: the item of an outbox's queue. */
export interface StoredRequest {
  url: string
  method: string
  /** By lower-case name. */
  headers: Record<string, string>
  body?: string | Uint8Array<ArrayBuffer>
  /** Who was signed in when it was queued. */
  owner?: string
  /** Your own data, which is never sent. */
  meta?: unknown
  fetchOptions?: FetchOptions
  backoff?: Duration | Backoff
}

/** The second argument of `fetch`, and push options. */
export interface SendOptions extends FetchOptions, Omit<PushOptions, 'name' | 'priority'> {
  method?: string
  headers?: HeadersLike
  body?: RequestInit['body']
  /** In place of `body`: a value to send as JSON. */
  json?: unknown
  /** Stored for `prepare` and `onResponse`, such as the local id of what is being saved. */
  meta?: unknown
  /** Default: whoever is signed in. With `null` it is nobody's, and goes without credentials. */
  owner?: string | null
  /** Decides between groups. The hints that `fetch` takes are ignored. */
  priority?: number | 'high' | 'low' | 'auto'
  /** Stops the request from being stored. Once it is, use `queue.cancel(id)`. */
  signal?: AbortSignal | null
}

/** What `prepare` changes. Headers are added to the stored ones. */
export interface RequestChanges extends Pick<SendOptions, 'method' | 'headers' | 'json'> {
  /** May be relative to the stored one. */
  url?: string | URL
  body?: StoredRequest['body']
}

/** How an outbox sends. Give the same options in every tab, and in the service worker. */
export interface OutboxOptions {
  /**
   * Returns the id of whoever is signed in, or nothing, without the network. `false` says that the
   * app has no sign-in. Required in a browser, and with `credentials`.
   */
  owner?: false | (() => MaybePromise<string | null | undefined>)
  /**
   * Headers for this attempt, which are never stored. Returning nothing holds the request.
   * `wasRefused` says that its last attempt got a 401.
   */
  credentials?(
    request: StoredRequest,
    context: { wasRefused: boolean },
  ): MaybePromise<HeadersLike | null | undefined>
  /**
   * Finishes a request before each attempt. `parents` are the responses to the jobs in `after`.
   * A throw fails the request unsent, unless it is a `RetryLater`.
   */
  prepare?(
    request: StoredRequest,
    parents: Response[],
    job: JobInfo,
  ): MaybePromise<RequestChanges | undefined>
  /**
   * Gets the final response, a refusal too, before the request leaves the queue. Return `'done'`
   * or throw `RetryLater` or `PermanentError` to overrule its status. Other throws fail it too.
   */
  onResponse?(response: Response, request: StoredRequest, job: JobInfo): unknown
  /** Hears failed requests, each one's first 5xx, and what callbacks throw. Default: the queue's. */
  onError?(error: unknown, job?: { id: string }): void
  /** The pause after passing trouble. Default: doubling from 1 second to 1 minute. */
  backoff?: Duration | Backoff
  /** For each step of an attempt. Default: 1 minute plus 1 second a KiB, and longer each time. */
  timeout?: Duration
  /** How many groups this outbox sends for at once. Default 4. */
  concurrency?: number
  /** Default `'Idempotency-Key'`. `false` leaves it out, for a server whose CORS rules refuse it. */
  idempotencyHeader?: string | false
  /** Put the key in double quotes, as the IETF's draft of the header does. */
  quoteIdempotencyKey?: boolean
  /** Stop once no request is due, instead of waiting. */
  untilEmpty?: boolean
}

/** A request that has been stored. */
export interface QueuedRequest {
  readonly id: string
  /** As `outbox.response(id)`. */
  response(options?: { wait?: Duration; signal?: AbortSignal }): Promise<Response>
}

/** Why requests are not going out. */
export interface OutboxHold {
  /**
   * `offline`: no answer came. `server`: it answered 408, 409, 425, 429 or 5xx. `credentials`: they
   * are missing or were refused. `owner`: nobody is signed in. `app`: a callback or `pause` asked
   * for it.
   */
  cause: 'offline' | 'server' | 'credentials' | 'owner' | 'app'
  /** The same, as a sentence. */
  reason: string
  /** When the next attempt is due, if one is. */
  retryAt?: number
}

/** The signed-in user's requests, or with nobody signed in all of them. Every tab sees the same. */
export interface OutboxStatus {
  /** Requests still to be sent. */
  pending: number
  failed: number
  held?: OutboxHold
}

/** Stores requests, and sends them until it is stopped. */
export interface Outbox extends Consumer {
  /** Takes the arguments of `fetch`, and resolves once the request is on disk. */
  send(input: string | URL | Request, options?: SendOptions): Promise<QueuedRequest>
  /** Waits for a request's 2xx response, whichever tab gets it. Rejects as `queue.result` does. */
  response(id: string, options?: { wait?: Duration; signal?: AbortSignal }): Promise<Response>
  /** Tries held requests at once. Call it after someone signs in. */
  retryNow(): Promise<void>
  /** How many requests are pending or failed, and why any are held. */
  status(): Promise<OutboxStatus>
  /** Calls `listener` with the status now and at each change. Returns a function that ends it. */
  readonly subscribe: (listener: (status: OutboxStatus) => void) => () => void
}
