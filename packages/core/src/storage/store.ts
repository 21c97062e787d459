/** Bytes over an ordinary `ArrayBuffer`. */
export type Bytes = Uint8Array<ArrayBuffer>

/** The keys from the first up to, but not including, the second. */
export type KeyRange = readonly [from: string, to: string]

/** One atomic change to a `Store`. */
export interface StoreWrite {
  /**
   * Write only if this is the greatest key in the store, or, for `undefined`, if the store is
   * empty. The check is part of the transaction: it is what keeps several engines safe.
   */
  lastKey: string | undefined
  /** Applied before `put`. */
  delete: readonly KeyRange[]
  put: readonly (readonly [key: string, value: Bytes])[]
  /**
   * Whether the write adds jobs. A store that is nearly full should refuse these with
   * `STORAGE_FULL` and keep its last room for the others, which drain the queue.
   */
  grows: boolean
  /** About how much the pages hold after this write, for a store that sets room aside. */
  pageBytes?: number
}

/**
 * Where one queue keeps its records: ASCII keys in order, with bytes for values. It knows nothing
 * of jobs. Each method is one serializable transaction. Neither side changes bytes that it has
 * handed over. Most values are under 64 KiB, but one may be as large as a whole call.
 *
 * Reject with a `QueueError` only when nothing was written. After any other rejection the engine
 * looks for itself whether the write landed.
 */
export interface Store {
  /** The values of these keys, `undefined` for each that is missing. */
  get(keys: readonly string[]): Promise<(Bytes | undefined)[]>
  /** Every record whose key is greater than `after`, in order. */
  tail(after: string): Promise<[key: string, value: Bytes][]>
  /** The check of `StoreWrite.lastKey`, with no write. */
  endsWith(lastKey: string | undefined): Promise<boolean>
  /** Resolves true once the write is on disk, or false, with no change, if the check fails. */
  write(write: StoreWrite): Promise<boolean>
  /** Removes every record, under the same check as `write`. The store stays usable. */
  destroy(lastKey: string | undefined): Promise<boolean>
  /** Lets go of the connection. The records stay. */
  close(): Promise<void>
  /** Present where other engines may use the same records. Safety never depends on it. */
  readonly peers?: Peers
}

/** How the engines on one store wake each other and share it fairly. */
export interface Peers {
  /**
   * Calls back when another engine's `write` or `destroy` has begun, so that a read made now will
   * see it. Word sent after the commit would be lost if that engine died in between.
   */
  listen(listener: () => void): () => void
  /** Runs one commit. While other engines are busy too, it waits its turn and passes true. */
  takeTurn<T>(commit: (contended: boolean) => Promise<T>): Promise<T>
}
