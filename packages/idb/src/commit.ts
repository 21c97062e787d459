import type { Database } from './database.ts'
import { isOnly, keysFrom } from './last-key.ts'
import type { ChannelPeers } from './peers.ts'
import { type Durability, RECORDS } from './schema.ts'

export type Change = (records: IDBObjectStore) => void

export interface CommitPlan {
  lastKey: string | undefined
  durability: Durability
  stores?: string[]
  bytes?: number
  /** Left out to begin early. Unless it is given before this task ends, nothing is written. */
  change?: Change
}

/** A transaction that makes its change only if the store still ends with `lastKey`. */
export class Commit {
  readonly lastKey: string | undefined
  /** Whether it was written. Rejects with a `QueueError` only if it was not. */
  readonly done: Promise<boolean>
  #change: Change | undefined
  #records: IDBObjectStore | undefined

  constructor(database: Database, peers: ChannelPeers, { lastKey, change, ...plan }: CommitPlan) {
    this.lastKey = lastKey
    this.#change = change
    let hasPassed = false
    this.done = database.run({
      stores: RECORDS,
      ...plan,
      mayCommit: () => hasPassed,
      start: (transaction, withdraw) => {
        hasPassed = false
        this.#records = transaction.objectStore(RECORDS)
        // The change does not wait for the check, which so costs no round trip of its own.
        const keys = keysFrom(this.#records, lastKey)
        this.#change?.(this.#records)
        keys.onsuccess = () => {
          if (!this.#change) return withdraw()
          hasPassed = isOnly(keys.result, lastKey)
          // No `commit()` here: Firefox would then keep the records that fit and drop the rest.
          if (hasPassed) return peers.announceWrite()
          withdraw()
          peers.announceOvertaken()
        }
        return () => hasPassed
      },
    })
    // One that is never given its change has no caller.
    this.done.catch(() => {})
  }

  /** Gives an early one its change. False if it cannot take it, and will write nothing. */
  accepts(change: Change): boolean {
    try {
      if (!this.#records) return false
      change(this.#records)
      this.#change = change
      return true
    } catch {
      return false
    }
  }
}
