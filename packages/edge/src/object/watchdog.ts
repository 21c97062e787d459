import { toBytes } from '@dueq/core/items/payload.ts'
import { objectNamed } from '../remote/stub.ts'
import type { SharedObject } from './host.ts'
import { namespaceOf } from './namespace.ts'
import { type Enrolment, nameIn, REGISTRY_NAME } from './registry.ts'
import { hasTable } from './sql-store.ts'

/** Seldom, so that an outage is unlikely to take the watchdog's own alarm too. */
const INTERVAL_MS = 60 * 60_000
/** Well within the subrequests of one event. */
const QUEUES_PER_RING = 100

const SCHEMA = `
  CREATE TABLE IF NOT EXISTS dueq_watched (name BLOB PRIMARY KEY, stamp TEXT) WITHOUT ROWID;
  CREATE TABLE IF NOT EXISTS dueq_watchdog (id INTEGER PRIMARY KEY, due_at INTEGER, after BLOB)`

/** When the next round, or the rest of this one, is due, and the last name that it has visited. */
type Round = { due_at: number; after: ArrayBuffer }

/**
 * The platform drops the alarm of an object that cannot start for two minutes, and such an object
 * can store nothing. So the registry starts, once an hour, each queue that is waiting for a time.
 */
export class Watchdog {
  readonly #shared: SharedObject
  readonly #sql: SqlStorage
  readonly #env: object

  constructor(shared: SharedObject, env: object) {
    this.#shared = shared
    this.#sql = shared.ctx.storage.sql
    this.#env = env
  }

  note({ name, stamp, exists, isWatched }: Enrolment): void {
    const change =
      exists && isWatched
        ? 'INSERT OR REPLACE INTO dueq_watched VALUES (?, ?)'
        : 'DELETE FROM dueq_watched WHERE name = ? AND stamp = ?'
    this.#sql.exec(`${SCHEMA}; ${change}`, toBytes(name), stamp)
    this.#planNext()
  }

  /** Does nothing in any object but the registry. */
  async wakeUp(): Promise<void> {
    if (!hasTable(this.#sql, 'dueq_watchdog')) return
    const round = this.#round
    if (!round || round.due_at > Date.now()) return this.#planNext()
    const query = `SELECT name FROM dueq_watched WHERE name > ? ORDER BY name LIMIT ${QUEUES_PER_RING}`
    const rows = this.#sql.exec<{ name: ArrayBuffer }>(query, round.after).toArray()
    const last = rows[QUEUES_PER_RING - 1]
    this.#sql.exec('DELETE FROM dueq_watchdog')
    if (last) this.#sql.exec('INSERT INTO dueq_watchdog VALUES (1, ?, ?)', Date.now(), last.name)
    this.#planNext()
    const namespace = namespaceOf(this.#shared.ctx, this.#env, REGISTRY_NAME)
    // One that still cannot start gets its turn in the next round.
    await Promise.allSettled(rows.map((row) => objectNamed(namespace, nameIn(row)).dueqCheck()))
  }

  get #round(): Round | undefined {
    return this.#sql.exec<Round>('SELECT * FROM dueq_watchdog').toArray()[0]
  }

  #planNext(): void {
    const query = `INSERT OR IGNORE INTO dueq_watchdog
      SELECT 1, ?, x'' WHERE EXISTS (SELECT 1 FROM dueq_watched)`
    this.#sql.exec(query, Date.now() + INTERVAL_MS)
    this.#shared.alarm.wakeBy(this.#round?.due_at ?? Infinity)
  }
}
