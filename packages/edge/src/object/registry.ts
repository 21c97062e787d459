import { toBytes } from '@dueq/core/items/payload.ts'
import { MAX_NAME_BYTES } from '@dueq/core/limits.ts'
import { MAX_NAMES_PER_PAGE, type NamePage } from '../wire/names.ts'
import { hasTable } from './sql-store.ts'

/** One object of each namespace lists the others. Its name is too long to be a queue's. */
export const REGISTRY_NAME = 'dueq registry'.padEnd(MAX_NAME_BYTES + 1, '.')

/** `stamp` is new each time a queue is made, so a late removal cannot unlist its successor. */
export interface Enrolment {
  name: string
  stamp: string
  exists: boolean
  /** Whether it is waiting for a time, and so would suffer if it lost its alarm. */
  isWatched?: boolean
}

// Names are kept as UTF-8, since SQLite's text functions stop at a NUL.

const decoder = new TextDecoder('utf-8', { ignoreBOM: true })

export function nameIn(row: { name: ArrayBuffer }): string {
  return decoder.decode(row.name)
}

export function enrol(sql: SqlStorage, { name, stamp, exists }: Enrolment): void {
  sql.exec(
    'CREATE TABLE IF NOT EXISTS dueq_names (name BLOB PRIMARY KEY, stamp TEXT) WITHOUT ROWID',
  )
  const change = exists
    ? 'INSERT OR REPLACE INTO dueq_names VALUES (?, ?)'
    : 'DELETE FROM dueq_names WHERE name = ? AND stamp = ?'
  sql.exec(change, toBytes(name), stamp)
}

export function readNames(sql: SqlStorage, prefix: string, cursor?: string): NamePage {
  if (!hasTable(sql, 'dueq_names')) return { queues: [] }
  const start = toBytes(prefix)
  const after = toBytes(cursor ?? '')
  // No UTF-8 holds the byte 255.
  const end = Uint8Array.of(...start, 255)
  const query = `SELECT name FROM dueq_names WHERE name >= max(?1, ?2) AND name < ?3 AND name != ?2
    ORDER BY name LIMIT ${MAX_NAMES_PER_PAGE}`
  const rows = sql.exec<{ name: ArrayBuffer }>(query, start, after, end).toArray()
  const queues = rows.map(nameIn)
  return { queues, cursor: queues[MAX_NAMES_PER_PAGE - 1] }
}
