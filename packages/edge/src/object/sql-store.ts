import { messageOf, QueueError } from '@dueq/core/errors.ts'
import { BLOB_PREFIX } from '@dueq/core/storage/blobs.ts'
import { prefixRange } from '@dueq/core/storage/record.ts'
import type { Bytes, KeyRange, Store, StoreWrite } from '@dueq/core/storage/store.ts'

/**
 * A table without rowids has no separate index, so a record costs one row. But SQLite reads such a
 * row whole to compare its key, so larger values lie in `dueq_parts`. A write's last record may be
 * larger than the rest: it is the journal's, and those are few. Pages are many, and would slow
 * every search.
 */
const INLINE_BYTES = { last: 64 * 1024, rest: 32 * 1024 }
/** A row holds 2,000,000 bytes. */
export const PART_BYTES = 1_900_000
/** The most that SQLite wastes on a row. */
const PAGE_BYTES = 4096
/** Asking for the database's size costs as much as a small commit. */
const MEASURE_EVERY_BYTES = 2 ** 20

const SCHEMA = `
  CREATE TABLE IF NOT EXISTS dueq_records (
    key TEXT PRIMARY KEY, first_part INTEGER, last_part INTEGER, value BLOB
  ) WITHOUT ROWID;
  CREATE TABLE IF NOT EXISTS dueq_parts (id INTEGER PRIMARY KEY, value BLOB NOT NULL)`

type Parts = { first_part: number | null; last_part: number | null }
type Row = Parts & { key: string; value: ArrayBuffer | null }

export interface SqlStoreOptions {
  /** Writes that add jobs are refused once the database would pass this size. */
  maxBytes(): number
  /** In place of `storage.sync()`. */
  flush?(): Promise<void>
  /** Hears the size of each large item, or piece of one, that is read. */
  onRead?(bytes: number): void
  /** Called inside the transaction that makes the queue, and the one that destroys it. */
  onExistence?(exists: boolean): void
  /** Called once a transaction can no longer roll back, and in time to write along with it. */
  onCommit?(): void
}

export function hasTable(sql: SqlStorage, name: string): boolean {
  return sql.exec('SELECT 1 FROM sqlite_master WHERE name = ?', name).toArray().length > 0
}

export function joinParts(parts: readonly ArrayBuffer[]): Bytes {
  const joined = new Uint8Array(parts.reduce((sum, part) => sum + part.byteLength, 0))
  let at = 0
  for (const part of parts) {
    joined.set(new Uint8Array(part), at)
    at += part.byteLength
  }
  return joined
}

/** The `Store` on a Durable Object's SQLite. It has tables only while it has records. */
export class SqlStore implements Store {
  readonly #storage: DurableObjectStorage
  readonly #sql: SqlStorage
  readonly #options: SqlStoreOptions
  /** Nothing else writes these tables, so the check of each write needs no read. */
  #lastKey: string | undefined
  #surelyFreeBytes = 0

  constructor(storage: DurableObjectStorage, options: SqlStoreOptions) {
    this.#storage = storage
    this.#sql = storage.sql
    this.#options = options
    this.reload()
  }

  /** Call it when something else may have deleted the tables. */
  reload(): void {
    this.#lastKey = hasTable(this.#sql, 'dueq_records') ? this.#readLastKey() : undefined
  }

  /** Whether any item is large enough to be stored apart from its job. */
  get hasBlobs(): boolean {
    const query = 'SELECT 1 FROM dueq_records WHERE key >= ? AND key < ? LIMIT 1'
    return !this.isEmpty && this.#sql.exec(query, ...prefixRange(BLOB_PREFIX)).toArray().length > 0
  }

  get isEmpty(): boolean {
    return this.#lastKey === undefined
  }

  async get(keys: readonly string[]): Promise<(Bytes | undefined)[]> {
    return keys.map((key) => {
      const value = this.#select('key = ?', key)[0]?.[1]
      if (value && key.startsWith(BLOB_PREFIX)) this.#options.onRead?.(value.length)
      return value
    })
  }

  async tail(after: string): Promise<[string, Bytes][]> {
    return this.#select('key > ? ORDER BY key', after)
  }

  async endsWith(lastKey: string | undefined): Promise<boolean> {
    return lastKey === this.#lastKey
  }

  async write(write: StoreWrite): Promise<boolean> {
    if (write.lastKey !== this.#lastKey) return false
    const bytes = write.put.reduce((sum, [, value]) => sum + value.length + PAGE_BYTES, 0)
    this.claimRoom(bytes, write.grows ? this.#options.maxBytes() : Infinity)
    await this.#commit(() => {
      if (this.isEmpty) {
        this.#sql.exec(SCHEMA)
        this.#options.onExistence?.(true)
      }
      for (const range of write.delete) this.#delete(range)
      const keys = write.put.map(([key]) => key)
      const top = keys.sort().at(-1) ?? ''
      for (const [key, value] of write.put) {
        this.#put(key, value, key === top ? INLINE_BYTES.last : INLINE_BYTES.rest)
      }
      return top > (this.#lastKey ?? '') ? top : this.#readLastKey()
    })
    return true
  }

  async destroy(lastKey: string | undefined): Promise<boolean> {
    if (lastKey !== this.#lastKey) return false
    if (this.isEmpty) return true
    await this.#commit(() => {
      this.#sql.exec('DROP TABLE dueq_records; DROP TABLE dueq_parts')
      this.#options.onExistence?.(false)
      return undefined
    })
    return true
  }

  async close(): Promise<void> {}

  /** `change` returns the new last key. */
  async #commit(change: () => string | undefined): Promise<void> {
    try {
      this.#lastKey = this.#storage.transactionSync(change)
    } catch (cause) {
      const code = messageOf(cause).includes('SQLITE_FULL') ? 'STORAGE_FULL' : 'STORAGE'
      throw new QueueError(code, `SQLite refused a commit: ${messageOf(cause)}`, { cause })
    }
    this.#options.onCommit?.()
    // The output gate would hold back replies, but not a handler in the object: one that crashes it
    // must find its attempt counted. The wait also lets other requests in, to share the next commit.
    await (this.#options.flush?.() ?? this.#storage.sync())
  }

  /** Throws if that many more bytes would take the database past `maxBytes`. */
  claimRoom(bytes: number, maxBytes: number): void {
    this.#surelyFreeBytes -= bytes
    if (maxBytes === Infinity || this.#surelyFreeBytes >= 0) return
    const freeBytes = maxBytes - this.#sql.databaseSize - bytes
    this.#surelyFreeBytes = Math.min(freeBytes, MEASURE_EVERY_BYTES)
    if (freeBytes >= 0) return
    throw new QueueError(
      'STORAGE_FULL',
      `The queue's object has reached its ${maxBytes} bytes. Drain or clear the queue, or raise ` +
        'maxStorageBytes.',
    )
  }

  #readLastKey(): string | undefined {
    const query = 'SELECT max(key) AS key FROM dueq_records'
    return this.#sql.exec<{ key: string | null }>(query).one().key ?? undefined
  }

  #select(condition: string, key: string): [string, Bytes][] {
    if (this.isEmpty) return []
    const rows = this.#sql.exec<Row>(`SELECT * FROM dueq_records WHERE ${condition}`, key).toArray()
    return rows.map((row) => [row.key, row.value ? new Uint8Array(row.value) : this.#join(row)])
  }

  /** A part that is missing leaves the value short, which its checksum shows. */
  #join({ first_part, last_part }: Parts): Bytes {
    const query = 'SELECT value FROM dueq_parts WHERE id BETWEEN ? AND ? ORDER BY id'
    const rows = this.#sql.exec<{ value: ArrayBuffer }>(query, first_part, last_part).toArray()
    return joinParts(rows.map(({ value }) => value))
  }

  #put(key: string, value: Bytes, inlineBytes: number): void {
    const ids: number[] = []
    for (let at = 0; value.length > inlineBytes && at < value.length; at += PART_BYTES) {
      const query = 'INSERT INTO dueq_parts (value) VALUES (?) RETURNING id'
      ids.push(this.#sql.exec<{ id: number }>(query, value.subarray(at, at + PART_BYTES)).one().id)
    }
    const row = [key, ids[0] ?? null, ids.at(-1) ?? null, ids.length > 0 ? null : value]
    const insert = (): number =>
      this.#sql.exec('INSERT OR IGNORE INTO dueq_records VALUES (?, ?, ?, ?)', ...row).rowsWritten
    if (insert() > 0) return
    this.#delete([key, `${key}\x01`])
    insert()
  }

  #delete([from, to]: KeyRange): void {
    const query =
      'DELETE FROM dueq_records WHERE key >= ? AND key < ? RETURNING first_part, last_part'
    for (const { first_part, last_part } of this.#sql.exec<Parts>(query, from, to).toArray()) {
      if (first_part === null) continue
      this.#sql.exec('DELETE FROM dueq_parts WHERE id BETWEEN ? AND ?', first_part, last_part)
    }
  }
}
