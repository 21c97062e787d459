import type { Stats } from '../api/job.ts'
import type { SizeLimits } from '../limits.ts'
import type { Batch, Notice, Reply, WatchLevel } from './messages.ts'

/** Carries messages between one `Queue` and its engine. Resending and reconnecting are not its job. */
export interface Transport {
  /** Read after each reply, so it may change. */
  readonly kind: Stats['transport']
  readonly limits: SizeLimits
  /** Set where a reply cannot be lost, to spare the receipts. */
  readonly lossless?: boolean
  /**
   * Sends one batch. Rejects with a `QueueError` if it surely had no effect: `UNAVAILABLE` is
   * tried again briefly, unless its `retryable` is false, and other codes are final.
   * Any other rejection means that it may have
   * arrived, and the batch is sent again. `onGiveUp` registers what to do when the caller stops
   * waiting for this attempt, such as dropping the connection. A transport that has
   * credentials awaits `confirm` between getting them afresh and sending the batch.
   */
  send(
    batch: Batch,
    onGiveUp: (cleanUp: () => void) => void,
    confirm?: () => Promise<void>,
  ): Promise<Reply>
  /**
   * Passes on the queue's present state and then each change, until `signal` aborts. Settles when
   * the connection ends; the caller then connects again.
   */
  watch(level: WatchLevel, listener: (notice: Notice) => void, signal: AbortSignal): Promise<void>
  close(): Promise<void>
}
