import { DatabaseSync } from 'node:sqlite'
import { setImmediate } from 'node:timers/promises'
import type { Bytes, Store, StoreWrite } from 'dueq'

/** Keeps records out of the heap, and counts the bytes that pass. It survives a kill, not a power cut. */
export class FileStore implements Store {
  bytesRead = 0
  bytesWritten = 0
  largestWriteBytes = 0
  /** Called after each write. */
  onWrite: (() => void) | undefined
  readonly #database: DatabaseSync

  constructor(path: string) {
    this.#database = new DatabaseSync(path)
    this.#database.exec(`
      PRAGMA journal_mode = WAL;
      PRAGMA synchronous = OFF;
      CREATE TABLE IF NOT EXISTS records (key TEXT PRIMARY KEY, value BLOB)`)
  }

  async get(keys: readonly string[]): Promise<(Bytes | undefined)[]> {
    return keys.map((key) => this.#select('key = ?', key)[0]?.[1])
  }

  async tail(after: string): Promise<[string, Bytes][]> {
    return this.#select('key > ? ORDER BY key', after)
  }

  async endsWith(lastKey: string | undefined): Promise<boolean> {
    const { key } = this.#database.prepare('SELECT max(key) AS key FROM records').get() ?? {}
    return (key ?? undefined) === lastKey
  }

  async write({ lastKey, put, delete: ranges }: StoreWrite): Promise<boolean> {
    if (!(await this.endsWith(lastKey))) return false
    const remove = this.#database.prepare('DELETE FROM records WHERE key >= ? AND key < ?')
    const insert = this.#database.prepare('INSERT OR REPLACE INTO records VALUES (?, ?)')
    this.#database.exec('BEGIN')
    for (const range of ranges) remove.run(...range)
    for (const record of put) insert.run(...record)
    this.#database.exec('COMMIT')
    const bytes = put.reduce((sum, [, value]) => sum + value.length, 0)
    this.bytesWritten += bytes
    this.largestWriteBytes = Math.max(this.largestWriteBytes, bytes)
    this.onWrite?.()
    // As a real disk does, it lets other calls in.
    await setImmediate()
    return true
  }

  destroy(lastKey: string | undefined): Promise<boolean> {
    return this.write({ lastKey, put: [], delete: [['', '~']], grows: false })
  }

  async close(): Promise<void> {}

  /** Changes one bit of the middle one of the pages that `isWanted`. */
  flipBit(isWanted: (text: string) => boolean): void {
    const query =
      "SELECT key, substr(value, 6, 2000) AS head FROM records WHERE key GLOB 'p/*[0-9]'"
    const pages = this.#database.prepare(query).all() as { key: string; head: Bytes }[]
    const keys = pages.filter(({ head }) => isWanted(new TextDecoder().decode(head)))
    const [key, value] = this.#select('key = ?', keys[keys.length >> 1]?.key ?? '')[0] ?? []
    if (!key || !value) throw new Error('There is no such page to damage.')
    value[100] = (value[100] as number) ^ 1
    this.#database.prepare('UPDATE records SET value = ? WHERE key = ?').run(value, key)
  }

  #select(condition: string, key: string): [string, Bytes][] {
    const query = this.#database.prepare(`SELECT * FROM records WHERE ${condition}`)
    const rows = query.all(key) as { key: string; value: Bytes }[]
    for (const { value } of rows) this.bytesRead += value.length
    return rows.map((row) => [row.key, row.value])
  }
}
