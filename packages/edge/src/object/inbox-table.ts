import type { Bytes } from '@dueq/core/storage/store.ts'
import { hasTable, joinParts, PART_BYTES } from './sql-store.ts'

const SCHEMA = `CREATE TABLE IF NOT EXISTS dueq_inbox (
  id INTEGER PRIMARY KEY, session TEXT, number INTEGER, more INTEGER, part BLOB
)`

/** What the engine knows a batch by, so that it runs it only once. */
export interface BatchName {
  session: string
  number: number
}

/** One frame, which may lie in several rows. */
export interface InboxEntry extends BatchName {
  firstId: number
  lastId: number
  frame: Bytes
}

type Row = { id: number; session: string; number: number; more: number; part: ArrayBuffer }

export function hasEntries(sql: SqlStorage): boolean {
  return lastEntryId(sql) > 0
}

export function lastEntryId(sql: SqlStorage): number {
  if (!hasTable(sql, 'dueq_inbox')) return 0
  return sql.exec<{ id: number | null }>('SELECT max(id) AS id FROM dueq_inbox').one().id ?? 0
}

/** Call it in a transaction. */
export function appendEntry(sql: SqlStorage, { session, number }: BatchName, frame: Bytes): void {
  const query = `${SCHEMA}; INSERT INTO dueq_inbox (session, number, more, part) VALUES (?, ?, ?, ?)`
  for (let at = 0; at < frame.length; at += PART_BYTES) {
    const end = at + PART_BYTES
    sql.exec(query, session, number, Number(end < frame.length), frame.subarray(at, end))
  }
}

/** The oldest entries, until there are `count` or they come to `bytes`. */
export function readEntries(sql: SqlStorage, count: number, bytes: number): InboxEntry[] {
  if (!hasTable(sql, 'dueq_inbox')) return []
  const entries: InboxEntry[] = []
  let leftBytes = bytes
  for (let lastId = 0; entries.length < count && leftBytes > 0; ) {
    const parts: Row[] = []
    do {
      const query = 'SELECT * FROM dueq_inbox WHERE id > ? ORDER BY id LIMIT 1'
      const [row] = sql.exec<Row>(query, lastId).toArray()
      if (!row) return entries
      parts.push(row)
      lastId = row.id
    } while (parts.at(-1)?.more)
    const { id: firstId, session, number } = parts[0] as Row
    const frame = joinParts(parts.map(({ part }) => part))
    entries.push({ firstId, lastId, session, number, frame })
    leftBytes -= frame.length
  }
  return entries
}

export function deleteEntry(sql: SqlStorage, { firstId, lastId }: InboxEntry): void {
  sql.exec('DELETE FROM dueq_inbox WHERE id BETWEEN ? AND ?', firstId, lastId)
}

export function renameEntry(sql: SqlStorage, { firstId }: InboxEntry, session: string): void {
  sql.exec('UPDATE dueq_inbox SET session = ? WHERE id = ?', session, firstId)
}

export function dropInbox(sql: SqlStorage): void {
  sql.exec('DROP TABLE IF EXISTS dueq_inbox')
}
