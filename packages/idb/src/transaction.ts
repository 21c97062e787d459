import { setDeadline } from './deadline.ts'
import { storageError } from './errors.ts'
import type { Durability } from './schema.ts'

const SLOWEST_DISK_BYTES_PER_MS = 1000

/** One transaction. */
export interface Work<T> {
  stores: string | string[]
  /** Left out for one that only reads. */
  durability?: Durability
  /** How much it moves, which extends its deadline. */
  bytes?: number
  /**
   * Makes the requests, and returns what gives the result once the transaction has committed or
   * been withdrawn. It may be called again, for a new transaction.
   */
  start(transaction: IDBTransaction, withdraw: () => void): () => T
  /** Whether it has got so far that it may commit, whatever error is reported after. */
  mayCommit?(): boolean
}

/** Makes each open transaction start again when the page thaws. */
const interrupts = new Set<() => void>()

// A transaction that froze with its page would shut every other tab out of the queue.
globalThis.document?.addEventListener('freeze', () => {
  for (const interrupt of interrupts) interrupt()
})

/** Aborts, unless it is too late for that. */
function tryAbort(transaction: IDBTransaction): boolean {
  try {
    transaction.abort()
    return true
  } catch {
    return false
  }
}

/** Runs a transaction to its end. Rejects with a `QueueError` only if nothing was written. */
export function transact<T>(
  connection: IDBDatabase,
  work: Work<T>,
  deadlineMs: number,
): Promise<T> {
  const { stores, durability, bytes = 0 } = work
  return new Promise<() => T | Promise<T>>((resolve, reject) => {
    const mode = durability ? 'readwrite' : 'readonly'
    const transaction = connection.transaction(stores, mode, { durability })
    let afterAbort: (() => T | Promise<T>) | undefined
    let result: () => T
    try {
      result = work.start(transaction, () => {
        afterAbort = result
        transaction.abort()
      })
    } catch (error) {
      tryAbort(transaction)
      throw error
    }
    const interrupt = (): void => {
      if (tryAbort(transaction)) afterAbort = () => transact(connection, work, deadlineMs)
    }
    const giveUp = (): void => {
      interrupts.delete(interrupt)
      const message = 'IndexedDB did not answer in time'
      reject(tryAbort(transaction) || !durability ? storageError(message) : new Error(message))
    }
    interrupts.add(interrupt)
    const cancel = setDeadline(giveUp, deadlineMs + bytes / SLOWEST_DISK_BYTES_PER_MS)
    // When a request fails after `commit()`, Firefox completes anyway and WebKit loses the cause.
    let failure: DOMException | null | undefined
    transaction.onerror = ({ target }) => {
      const { error } = target as IDBRequest
      if (error?.name !== 'AbortError') failure ??= error
    }
    transaction.oncomplete = transaction.onabort = ({ type }) => {
      cancel()
      interrupts.delete(interrupt)
      const finish = type === 'complete' && !failure ? result : afterAbort
      if (finish) resolve(finish)
      else reject(failure ?? transaction.error ?? new Error('The transaction was aborted.'))
    }
  }).then((finish) => finish())
}
