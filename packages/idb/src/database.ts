import { QueueError } from '@dueq/core/errors.ts'
import { openDB, unwrap } from 'idb'
import { setDeadline } from './deadline.ts'
import { storageError } from './errors.ts'
import { BALLAST, DATABASE_VERSION, RECORDS } from './schema.ts'
import { transact, type Work } from './transaction.ts'

const DEADLINE_MS = 10_000
/** Calls that waited behind one that ran out of time do not each wait as long again. */
const STALLED_DEADLINE_MS = 3000

/** A connection to one database, made again whenever it is lost. */
export class Database {
  readonly #name: string
  readonly #onLost: () => void
  #connection: IDBDatabase | undefined
  #opening: Promise<IDBDatabase> | undefined
  #stalledAt = -Infinity

  /** `onLost` hears when the database may have been deleted or upgraded. */
  constructor(name: string, onLost: () => void) {
    this.#name = name
    this.#onLost = onLost
  }

  /** Rejects with a `QueueError` only if nothing was written. */
  async run<T>(work: Work<T>): Promise<T> {
    for (let isSecondTry = false; ; isSecondTry = true) {
      const connection = this.#connection ?? (await this.#open())
      try {
        return await transact(connection, work, this.#deadlineMs())
      } catch (error) {
        const failure =
          error instanceof QueueError ? error : storageError('IndexedDB failed', error)
        if (failure.code === 'STORAGE_FULL') throw failure
        // Safari loses connections in the background, and says so only by failing their work.
        this.#drop(connection)
        if (failure === error) throw this.#noteStall(failure)
        if (work.mayCommit?.()) throw error
        if (isSecondTry) throw failure
      }
    }
  }

  async close(): Promise<void> {
    const connection = this.#connection ?? (await this.#opening?.catch(() => undefined))
    if (connection) this.#drop(connection)
  }

  #deadlineMs(): number {
    return performance.now() - this.#stalledAt < DEADLINE_MS ? STALLED_DEADLINE_MS : DEADLINE_MS
  }

  #noteStall(error: QueueError): QueueError {
    if (this.#deadlineMs() === DEADLINE_MS) this.#stalledAt = performance.now()
    return error
  }

  #drop(connection: IDBDatabase): void {
    connection.close()
    if (this.#connection === connection) this.#connection = undefined
  }

  #open(): Promise<IDBDatabase> {
    this.#opening ??= new Promise<IDBDatabase>((resolve, reject) => {
      let isLate = false
      const cancel = setDeadline(() => {
        isLate = true
        reject(this.#noteStall(storageError(`IndexedDB did not open "${this.#name}" in time`)))
      }, this.#deadlineMs())
      const adopt = (connection: IDBDatabase): void => {
        if (isLate) connection.close()
        else this.#connection = connection
        resolve(connection)
      }
      const refuse = (cause: unknown): void => reject(storageError('IndexedDB did not open', cause))
      this.#connect().then(adopt, refuse).finally(cancel)
    }).finally(() => {
      this.#opening = undefined
    })
    return this.#opening
  }

  async #connect(): Promise<IDBDatabase> {
    const letGo = (): void => {
      this.#drop(connection)
      this.#onLost()
    }
    const wrapped = await openDB(this.#name, DATABASE_VERSION, {
      upgrade(database, _from, _to, transaction) {
        // The open itself reports a failure.
        transaction.done.catch(() => {})
        database.createObjectStore(RECORDS)
        database.createObjectStore(BALLAST)
      },
      blocking: letGo,
      terminated: letGo,
    })
    // idb's proxies and promises would cost each commit more than they give.
    const connection = unwrap(wrapped)
    return connection
  }
}
