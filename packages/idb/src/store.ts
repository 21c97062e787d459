import { hasCode } from '@dueq/core/errors.ts'
import type { Bytes, Store, StoreWrite } from '@dueq/core/storage/store.ts'
import { Ballast } from './ballast.ts'
import { Database } from './database.ts'
import { isOnly, keysFrom } from './last-key.ts'
import { ChannelPeers } from './peers.ts'
import { BALLAST, DATABASE_PREFIX, type Durability, RECORDS } from './schema.ts'

/** What a record that is read is taken to weigh, for the deadline. */
const RECORD_BYTES = 2 ** 20

/** One queue's records in an IndexedDB database of their own. */
export class IdbStore implements Store {
  readonly peers: ChannelPeers
  readonly #database: Database
  readonly #ballast: Ballast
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
    const change = (records: IDBObjectStore): void => {
      for (const [from, to] of write.delete) {
        if (from < to) records.delete(IDBKeyRange.bound(from, to, false, true))
      }
      // Storing a view would store the whole of its buffer.
      for (const [key, value] of put) {
        records.put(value.length === value.buffer.byteLength ? value : value.slice(), key)
      }
    }
    const isOnePut = put.length === 1 && write.delete.length === 0
    if (lastKey === undefined) this.#ballast.doubt()
    if (grows && this.#ballast.isShort) await this.#ballast.lay(write, bytes)
    for (let refusals = 1; ; refusals++) {
      try {
        const isWritten = await this.#commit(RECORDS, lastKey, bytes, change, isOnePut)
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
  destroy(lastKey: string | undefined): Promise<boolean> {
    return this.#commit([RECORDS, BALLAST], lastKey, 0, (records) => {
      records.clear()
      records.transaction.objectStore(BALLAST).clear()
    })
  }

  close(): Promise<void> {
    this.peers.close()
    this.#ballast.stop()
    return this.#database.close()
  }

  #read<T>(recordCount: number, start: (records: IDBObjectStore) => () => T): Promise<T> {
    return this.#database.run({
      stores: RECORDS,
      bytes: recordCount * RECORD_BYTES,
      start: (transaction) => start(transaction.objectStore(RECORDS)),
    })
  }

  /**
   * The check goes out with the changes, so that it costs no round trip of its own. Nothing may
   * commit before its answer, though: a write to a journal that has gone could not be taken back.
   */
  #commit(
    stores: string | string[],
    lastKey: string | undefined,
    bytes: number,
    change: (records: IDBObjectStore) => void,
    isOnePut = false,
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
          if (hasPassed) {
            this.peers.announceWrite()
            // Of several records, Firefox past its quota would then keep those that fit.
            if (isOnePut) transaction.commit()
          } else {
            withdraw()
            this.peers.announceOvertaken()
          }
        }
        return () => hasPassed
      },
    })
  }
}
