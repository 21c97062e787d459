import { hasCode } from '@dueq/core/errors.ts'
import { BLOB_PREFIX } from '@dueq/core/storage/blobs.ts'
import { prefixRange } from '@dueq/core/storage/record.ts'
import { DEFAULT_TUNING } from '@dueq/core/storage/segment.ts'
import type { StoreWrite } from '@dueq/core/storage/store.ts'
import type { Database } from './database.ts'
import { storageFull } from './errors.ts'
import { isOnly, keysFrom } from './last-key.ts'
import { filler, hasRoom, PIECE_BYTES, reclaim } from './room.ts'
import { BALLAST, RECORDS } from './schema.ts'

const MAX_PIECES = 48
/** Makes the ballast about as large as the queue, until it has all its pieces. */
const PAGES_PER_PIECE = 4
const MAX_PAGES = MAX_PIECES * PAGES_PER_PIECE
/** Counting large items reads them. So the ballast shrinks only below this many pages. */
const FEW_PAGES = 32
/** Each try spends twice as much as the last, so this many spend every piece. */
const MAX_TRIES = 8
/** With no commit for this long, a drain is taken to have ended. */
const QUIET_MS = 500

/** How many pieces to hold. `isNext` says whether the write would pass its check now. */
type Plan = (held: number, pages: number, isNext: boolean) => number

const piecesFor = (pages: number): number => Math.max(1, Math.floor(pages / PAGES_PER_PIECE))

function pagesAfter({ pageBytes = 0 }: StoreWrite): number {
  return Math.ceil(pageBytes / DEFAULT_TUNING.pageChars)
}

function isCheckpoint({ lastKey = '', delete: deleted }: StoreWrite): boolean {
  return deleted.some(([from, to]) => from <= lastKey && lastKey < to)
}

/** Taking a job out also writes. So a queue holds some room, and gives it up when storage is full. */
export class Ballast {
  readonly #database: Database
  /** As last laid. 0 when it has to be looked at again. */
  #pieces = 0
  #grownBytes = 0
  /** From a refusal until the ballast is whole again. */
  #isTight = false
  /** Reclaiming is slow, so a push tries it only if something has been deleted since the last. */
  #mayReclaim = true
  #shrinkTimer: ReturnType<typeof setTimeout> | undefined

  constructor(database: Database) {
    this.#database = database
  }

  /** Whether `lay` must succeed before the queue may grow. */
  get isShort(): boolean {
    const isOutgrown = this.#grownBytes > (this.#pieces * PIECE_BYTES) / 2
    return this.#pieces === 0 || (this.#pieces < MAX_PIECES && isOutgrown)
  }

  /** Brings it to the size that the queue needs, before a write of `bytes`. */
  async lay(write: StoreWrite, bytes: number): Promise<void> {
    this.stop()
    const layWhole = async (): Promise<void> => {
      let pieces = 0
      await this.#resize(write, MAX_PAGES, (held, pages, isNext) => {
        // An engine that is behind does not know the queue's size. It lays once it has caught up.
        pieces = isNext ? piecesFor(pages) : 0
        return pieces || held
      })
      if (this.#isTight && !(await hasRoom(this.#database, bytes))) throw storageFull()
      this.#pieces = pieces
      this.#grownBytes = 0
      this.#isTight = false
    }
    this.#pieces = 0
    await layWhole().catch(async (error) => {
      this.#isTight = true
      if (!this.#mayReclaim || !hasCode(error, 'STORAGE_FULL')) throw error
      this.#mayReclaim = false
      await reclaim(this.#database)
      await layWhole()
    })
  }

  /** Follows a commit. A draining queue may need less after a checkpoint, or with fewer items. */
  async follow(write: StoreWrite, bytes: number): Promise<void> {
    this.#mayReclaim ||= write.delete.length > 0
    if (write.grows && write.put.length > 1) this.#grownBytes += bytes
    const isPutOff = this.#shrinkTimer !== undefined
    this.stop()
    if (write.grows || this.#pieces === 1 || pagesAfter(write) >= FEW_PAGES) return
    if (isCheckpoint(write)) return this.#shrink(write)
    // Counting the large items after each one that goes would slow a drain, so wait for its end.
    if (isPutOff || write.delete.some(([from]) => from.startsWith(BLOB_PREFIX))) {
      this.#shrinkTimer = setTimeout(() => this.#shrink(write), QUIET_MS)
    }
  }

  /** Drops the work that it has put off. */
  stop(): void {
    clearTimeout(this.#shrinkTimer)
    this.#shrinkTimer = undefined
  }

  /** Call when it may have been deleted. */
  doubt(): void {
    this.#pieces = 0
  }

  /** Call when a write has found no room `refusals` times. True if it is worth another try. */
  async spendOn(write: StoreWrite, bytes: number, refusals: number): Promise<boolean> {
    this.#pieces = 0
    this.#isTight = true
    if (write.grows) return false
    // A large checkpoint can wait, and must not use up the room of the commits that cannot.
    const canWait = bytes > PIECE_BYTES && isCheckpoint(write)
    for (let tries = refusals; tries <= (canWait ? 1 : MAX_TRIES); tries++) {
      await (canWait
        ? this.#resize(write, MAX_PAGES, (held, pages) =>
            Math.min(held, Math.ceil(piecesFor(pages) / 2)),
          )
        : this.#resize(write, 1, (held) => Math.max(0, held - 2 ** (tries - 1))))
      if (await hasRoom(this.#database, bytes)) return true
      await reclaim(this.#database)
      if (await hasRoom(this.#database, bytes)) return true
    }
    return false
  }

  async #shrink(write: StoreWrite): Promise<void> {
    this.stop()
    // Once another commit has followed `write`, that no longer tells the queue's size.
    const plan: Plan = (held, pages, isNext) =>
      pages < FEW_PAGES && isNext ? Math.min(held, piecesFor(pages)) : held
    const lastKey = write.put
      .map(([key]) => key)
      .sort()
      .at(-1)
    // The commit stands whatever becomes of this, and the next checkpoint tries again.
    const pieces = await this.#resize({ ...write, lastKey }, FEW_PAGES, plan).catch(() => 0)
    this.#pieces = Math.min(this.#pieces, pieces)
  }

  #resize(write: StoreWrite, maxPages: number, plan: Plan): Promise<number> {
    return this.#database.run({
      stores: [RECORDS, BALLAST],
      durability: 'relaxed',
      bytes: maxPages * (PIECE_BYTES / PAGES_PER_PIECE),
      start(transaction) {
        const ballast = transaction.objectStore(BALLAST)
        const records = transaction.objectStore(RECORDS)
        const keys = keysFrom(records, write.lastKey)
        // Each record of a large item counts as a page.
        const items = records.getAllKeys(IDBKeyRange.bound(...prefixRange(BLOB_PREFIX)), maxPages)
        const held = ballast.count()
        let after = 0
        held.onsuccess = () => {
          const pages = Math.min(maxPages, items.result.length + pagesAfter(write))
          after = plan(held.result, pages, isOnly(keys.result, write.lastKey))
          if (after < held.result) ballast.delete(IDBKeyRange.lowerBound(after))
          let piece: Uint8Array | undefined
          for (let key = held.result; key < after; key++) {
            piece ??= filler(PIECE_BYTES)
            ballast.put(piece, key)
          }
        }
        return () => after
      },
    })
  }
}
