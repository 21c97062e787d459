import { QueueError } from '@dueq/core/errors.ts'
import type { Bytes, Store, StoreWrite } from '@dueq/core/storage/store.ts'
import type { Database } from './database.ts'
import { type Durability, RECORDS } from './schema.ts'
import type { Silence } from './silence.ts'

/** A full check comes at least this often, to notice a store that an app has wiped by hand. */
const BURST_MS = 100

/** Where the last write left the journal, with the last full check. Both were made in silence. */
interface Position {
  key: string | undefined
  connection: IDBDatabase | undefined
  checkedAt: number
}

/**
 * Lets a silent worker append with one request and no wait for its answer, which saves a seventh
 * of a call. Every engine would put the same key next, so `add` is the check, provided that the
 * key cannot have been deleted again. No other engine deletes from the journal during a silence.
 */
export class Burst {
  readonly #store: Store
  readonly #database: Database
  readonly #silence: Silence
  #last: Position | undefined

  constructor(store: Store, database: Database, silence: Silence) {
    this.#store = store
    this.#database = database
    this.#silence = silence
  }

  /** Appends if it may, and else calls `writeChecked`. */
  async write(
    { lastKey, put, delete: deleted }: StoreWrite,
    durability: Durability,
    writeChecked: () => Promise<boolean>,
  ): Promise<boolean> {
    const record = put.at(-1)
    if (!record || !this.#silence.isKept) return writeChecked()
    const [key] = record
    const last = this.#last
    this.#last = undefined
    const isNext = last && last.key === lastKey && Math.abs(Date.now() - last.checkedAt) < BURST_MS
    // After `commit()`, Firefox past its quota would keep those of several records that fit.
    const isPlain = put.length === 1 && deleted.length === 0
    if (isNext && isPlain && (await this.#append(last, record, durability))) {
      this.#last = { ...last, key }
    } else if (await writeChecked()) {
      this.#last = { key, connection: this.#database.connection, checkedAt: Date.now() }
    }
    return this.#last !== undefined
  }

  /** False if nothing was written. The checked write then finds out why. */
  async #append(
    last: Position,
    [key, value]: readonly [string, Bytes],
    durability: Durability,
  ): Promise<boolean> {
    let request: IDBRequest | undefined
    const appending = this.#database.run({
      stores: RECORDS,
      bytes: value.length,
      durability,
      mayCommit: () => request !== undefined,
      start(transaction) {
        if (transaction.db !== last.connection) return () => false
        request = transaction.objectStore(RECORDS).add(value, key)
        transaction.commit()
        // After `commit()`, a failed request need not abort its transaction.
        return () => !request?.error
      },
    })
    this.#silence.keepLockFor(appending)
    try {
      return await appending
    } catch (error) {
      if (error instanceof QueueError) throw error
      const isTaken = request?.readyState === 'done' && request.error?.name === 'ConstraintError'
      if (isTaken || (await this.#store.endsWith(last.key).catch(() => false))) return false
      throw error
    }
  }
}
