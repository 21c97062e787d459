import type { QueueError } from '../errors.ts'

/** How `forward` runs. */
export interface ForwardOptions {
  /** Stop once nothing more can be sent, instead of waiting. `done` rejects if work is held. */
  untilEmpty?: boolean
  /** Stops it, as `stop()` does. */
  signal?: AbortSignal
  /**
   * Who is signed in, for users who share a remote. A job goes only while the user who pushed it
   * is. It must work offline, and give the same answer in every tab.
   */
  owner?: () => string | null | undefined | Promise<string | null | undefined>
  /** Also send the jobs that were pushed for remotes of other names. One may then reach both. */
  takeOver?: boolean
}

/**
 * Why jobs are not leaving. `offline` is a request that failed on the way, and `unavailable` a
 * server that is down or silent.
 */
export type ForwardHold = 'offline' | 'unavailable' | 'full' | 'unauthorized' | 'paused' | 'error'

/** What a forwarder is doing. */
export interface ForwardStatus {
  /** It stays `held` during each further try, until one gets through. */
  state: 'sending' | 'idle' | 'held' | 'stopped'
  /** While held. */
  reason?: ForwardHold
  /** What holds it, or what stopped it. */
  error?: QueueError
  /** When it will next try by itself, in epoch milliseconds. */
  retryAt?: number
}

/** The jobs that one forwarder has yet to send. */
export interface Backlog {
  pending: number
  /** Those that were refused, and wait to be retried or cancelled. */
  failed: number
}

/** A running `forward`. */
export interface Forwarder extends AsyncDisposable {
  readonly status: ForwardStatus
  /** Calls `listener` with the status now and at each change. Returns a function that ends it. */
  readonly subscribe: (listener: (status: ForwardStatus) => void) => () => void
  /** The same object until the status changes. For `useSyncExternalStore`. */
  readonly snapshot: () => ForwardStatus
  /** Counts the jobs for this remote and owner. Other users' are left out. */
  backlog(): Promise<Backlog>
  /** Tries again at once, such as after signing in. */
  readonly retryNow: () => void
  /** Does not wait for the network: a batch on its way is finished by the next `forward`. */
  stop(): Promise<void>
  /** Resolves when it has stopped. Rejects if an error stopped it. */
  readonly done: Promise<void>
}
