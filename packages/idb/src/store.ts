import { hasCode } from '@dueq/core/errors.ts'
import type { Bytes, Store, StoreWrite } from '@dueq/core/storage/store.ts'
import { Ballast } from './ballast.ts'
import { Burst } from './burst.ts'
import { Database } from './database.ts'
import { storageError } from './errors.ts'
import { isCheckpoint, isJournal, isOnly, keysFrom } from './last-key.ts'
import { ChannelPeers } from './peers.ts'
import { BALLAST, DATABASE_PREFIX, type Durability, RECORDS } from './schema.ts'

/** What a record that is read is taken to weigh, for the deadline. */
const RECORD_BYTES = 2 ** 20
/** How long each waits for a silent worker to hear of this engine. */
const CHECKPOINT_PATIENCE_MS = 100
const DESTROY_PATIENCE_MS = 10_000

/** One queue's records in an IndexedDB database of their own. */
export class IdbStore implements Store {
  readonly peers: ChannelPeers
  readonly #database: Database
  readonly #ballast: Ballast
  readonly #burst: Burst
  readonly #durability: () => Durability

  /** `durability` is asked at each write, since one engine may serve callers of both kinds. */
  constructor(queue: string, durability: () => Durability = () => 'strict') {
    const name = DATABASE_PREFIX + queue
    this.#durability = durability
    this.peers = new ChannelPeers(name)
    this.#database = new Database(name, () => {
      this.#ballast.doubt()
      this.peers.wake()
    })
    this.#ballast = new Ballast(this.#database)
    this.#burst = new Burst(this, this.#database, this.peers.silence)
  }

  async get(keys: readonly string[]): Promise<(Bytes | undefined)[]> {
    if (keys.length === 0) return []
    return this.#read(keys.length, (records) => {
      const requests = keys.map((key) => records.get(key))
      return () => requests.map(({ result }) => result)
    })
  }

  tail(after: string): Promise<[string, Bytes][]> {
    return this.#read(1, (records) => {
      const range = IDBKeyRange.lowerBound(after, true)
      const keys = records.getAllKeys(range)
      const values = records.getAll(range)
      return () => {
        const found = values.result
        return keys.result.map((key, at) => [key as string, found[at]])
      }
    })
  }

  async endsWith(lastKey: string | undefined): Promise<boolean> {
    const isLast = await this.#read(0, (records) => {
      const keys = keysFrom(records, lastKey)
      return () => isOnly(keys.result, lastKey)
    })
    if (!isLast) this.peers.announceOvertaken()
    return isLast
  }

  async write(write: StoreWrite): Promise<boolean> {
    const { lastKey, grows, put } = write
    const bytes = put.reduce((sum, [, value]) => sum + value.length, 0)
    if (lastKey === undefined) this.#ballast.doubt()
    if (grows && this.#ballast.isShort) await this.#ballast.lay(write, bytes)
    for (let refusals = 1; ; refusals++) {
      try {
        const isWritten = await this.#burst.write(write, this.#durability(), () =>
          this.#writeChecked(write, bytes),
        )
        if (isWritten) await this.#ballast.follow(write, bytes)
        return isWritten
      } catch (error) {
        const hasRoom =
          hasCode(error, 'STORAGE_FULL') && (await this.#ballast.spendOn(write, bytes, refusals))
        if (!hasRoom) throw error
      }
    }
  }

  /** Empties the database. Deleting it could not be checked, and so could delete a new queue. */
  async destroy(lastKey: string | undefined): Promise<boolean> {
    if (await this.peers.silence.isKeptByAnother(DESTROY_PATIENCE_MS)) {
      throw storageError('A stuck SharedWorker has this queue open. Close the other tabs.')
    }
    return this.#commit([RECORDS, BALLAST], lastKey, 0, (records) => {
      records.clear()
      records.transaction.objectStore(BALLAST).clear()
    })
  }

  close(): Promise<void> {
    this.peers.close()
    return this.#database.close()
  }

  #read<T>(recordCount: number, start: (records: IDBObjectStore) => () => T): Promise<T> {
    return this.#database.run({
      stores: RECORDS,
      bytes: recordCount * RECORD_BYTES,
      start: (transaction) => start(transaction.objectStore(RECORDS)),
    })
  }

  async #writeChecked(write: StoreWrite, bytes: number): Promise<boolean> {
    // A silent worker's burst relies on the journal's keys. A later checkpoint deletes them.
    const keepsJournal =
      isCheckpoint(write) && (await this.peers.silence.isKeptByAnother(CHECKPOINT_PATIENCE_MS))
    return this.#commit(RECORDS, write.lastKey, bytes, (records) => {
      for (const range of write.delete) {
        const isKept = range[0] >= range[1] || (keepsJournal && isJournal(range, write))
        if (!isKept) records.delete(IDBKeyRange.bound(...range, false, true))
      }
      // Storing a view would store the whole of its buffer.
      for (const [key, value] of write.put) {
        records.put(value.length === value.buffer.byteLength ? value : value.slice(), key)
      }
    })
  }

  /** The check goes out with the changes, so that it costs no round trip of its own. */
  #commit(
    stores: string | string[],
    lastKey: string | undefined,
    bytes: number,
    change: (records: IDBObjectStore) => void,
  ): Promise<boolean> {
    let hasPassed = false
    return this.#database.run({
      stores,
      bytes,
      durability: this.#durability(),
      mayCommit: () => hasPassed,
      start: (transaction, withdraw) => {
        hasPassed = false
        const records = transaction.objectStore(RECORDS)
        const keys = keysFrom(records, lastKey)
        change(records)
        keys.onsuccess = () => {
          hasPassed = isOnly(keys.result, lastKey)
          // No `commit()` here: past its quota, Firefox would keep the records that fit.
          if (hasPassed) return this.peers.announceWrite()
          withdraw()
          this.peers.announceOvertaken()
        }
        return () => hasPassed
      },
    })
  }
}
