import { seal, sortable, unseal } from './record.ts'
import type { Bytes, KeyRange } from './store.ts'
import type { StoreReads } from './store-errors.ts'

/** Well under the 2 MB of a Durable Object's row. */
const CHUNK_BYTES = 2 ** 20

/** Sorts after the pages, so that a scan of blobs need not step over deleted pages. */
export const BLOB_PREFIX = 'v/'

const blobKey = (id: number): string => `${BLOB_PREFIX}${sortable(id, 9)}`
const chunkKey = (id: number, chunk: number): string => `${blobKey(id)}/${chunk}`
const chunkCount = (length: number): number => Math.ceil(length / CHUNK_BYTES)

/** Large values, kept out of the journal and pages so that they are written once. */
export class Blobs {
  readonly #store: StoreReads
  readonly #onRollback: (undo: () => void) => void
  readonly #added = new Map<number, Bytes>()
  #deleted: [from: number, to: number][] = []

  constructor(store: StoreReads, onRollback: (undo: () => void) => void) {
    this.#store = store
    this.#onRollback = onRollback
  }

  /** An id is used once. */
  put(id: number, bytes: Bytes): void {
    this.#added.set(id, bytes)
    this.#onRollback(() => this.#added.delete(id))
  }

  /** Deletes the ids from `from` and below `to`. They can still be read until the commit. */
  delete(from: number, to = from + 1): void {
    if (from >= to) return
    this.#deleted.push([from, to])
    this.#onRollback(() => this.#deleted.pop())
  }

  async get(id: number, length: number): Promise<Bytes> {
    const added = this.#added.get(id)
    if (added) return added
    const keys = Array.from({ length: chunkCount(length) }, (_, chunk) => chunkKey(id, chunk))
    const records = await this.#store.get(keys)
    const bytes = new Uint8Array(length)
    keys.forEach((key, chunk) => {
      bytes.set(unseal(key, records[chunk]), chunk * CHUNK_BYTES)
    })
    return bytes
  }

  /** What the next commit must write. */
  pending(): { put: [string, Bytes][]; delete: KeyRange[] } {
    const put: [string, Bytes][] = []
    for (const [id, bytes] of this.#added) {
      if (this.#deleted.some(([from, to]) => id >= from && id < to)) continue
      for (let chunk = 0; chunk < chunkCount(bytes.length); chunk++) {
        const start = chunk * CHUNK_BYTES
        put.push(seal(chunkKey(id, chunk), bytes.subarray(start, start + CHUNK_BYTES)))
      }
    }
    // Each range costs a store far more than each record in it.
    const ranges: [from: number, to: number][] = []
    for (const [from, to] of this.#deleted) {
      const last = ranges.at(-1)
      if (last?.[1] === from) last[1] = to
      else ranges.push([from, to])
    }
    return { put, delete: ranges.map(([from, to]) => [blobKey(from), blobKey(to)]) }
  }

  settle(): void {
    this.#added.clear()
    this.#deleted = []
  }
}
