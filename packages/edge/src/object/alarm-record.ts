import { hasTable } from './sql-store.ts'

/** What has to be remembered about an object's alarm. `Infinity` stands for no time. */
export interface AlarmRecord {
  /** When the owner, the class that the queue is part of, wants its own `alarm` called. */
  ownerAt: number
  /** How many calls for that time have begun. */
  tries: number
  /** What dueq last set the real alarm to, where that is recorded. */
  setAt: number
}

export const NO_RECORD: AlarmRecord = { ownerAt: Infinity, tries: 0, setAt: Infinity }

export function readAlarmRecord(sql: SqlStorage): AlarmRecord {
  if (!hasTable(sql, 'dueq_alarm')) return NO_RECORD
  type Row = { owner_at: number | null; tries: number; set_at: number | null }
  const [row] = sql.exec<Row>('SELECT * FROM dueq_alarm').toArray()
  if (!row) return NO_RECORD
  return { ownerAt: row.owner_at ?? Infinity, tries: row.tries, setAt: row.set_at ?? Infinity }
}

export function writeAlarmRecord(sql: SqlStorage, { ownerAt, tries, setAt }: AlarmRecord): void {
  const [owner, set] = [ownerAt, setAt].map((time) => (time === Infinity ? null : time))
  const query = `
    CREATE TABLE IF NOT EXISTS dueq_alarm (
      id INTEGER PRIMARY KEY, owner_at INTEGER, tries INTEGER, set_at INTEGER
    );
    INSERT OR REPLACE INTO dueq_alarm VALUES (1, ?, ?, ?)`
  sql.exec(query, owner, tries, set)
}
