import { invalid } from '@dueq/core/errors.ts'
import { objectNamed } from '../remote/stub.ts'
import type { Task } from './chore.ts'
import type { SharedObject } from './host.ts'
import { hasEntries } from './inbox-table.ts'
import { namespaceOf } from './namespace.ts'
import { type Enrolment, REGISTRY_NAME } from './registry.ts'
import { hasTable } from './sql-store.ts'

interface Entry extends Enrolment {
  /** Whether the registry has heard of it. */
  isTold: boolean
}

/**
 * Keeps a queue's line in the registry right. What the registry has yet to hear is stored in the
 * commit that makes or destroys the queue, so a failure only delays it.
 */
export class Listing implements Task {
  readonly #ctx: DurableObjectState
  readonly #env: object
  readonly #shared: SharedObject
  /** `null` when there is none, and `undefined` when it has to be read. */
  #known: Entry | null | undefined

  constructor(shared: SharedObject, env: object) {
    this.#ctx = shared.ctx
    this.#env = env
    this.#shared = shared
  }

  /** An object that an alarm woke may not have been told its name. */
  get name(): string {
    const name = this.#ctx.id.name ?? this.#entry?.name
    if (name !== undefined) return name
    throw invalid('A QueueObject is reached by name: use openQueue(name, { namespace }).')
  }

  record(exists: boolean): void {
    const stamp = (!exists && this.#entry?.stamp) || crypto.randomUUID()
    this.#save({ name: this.name, stamp, exists, isWatched: exists, isTold: false })
  }

  /** Asks the registry's watchdog to look in on the queue, or to stop. */
  setWatched(isWatched: boolean): void {
    const entry = this.#entry
    if (!entry?.exists || Boolean(entry.isWatched) === isWatched) return
    this.#save({ ...entry, isWatched, isTold: false })
  }

  /** Has `deleteAll` run, which takes the entry with it before the registry has heard. */
  around<Result>(deleteAll: () => Result): Result {
    const entry = this.#entry
    const result = deleteAll()
    this.#known = undefined
    if (entry) this.#save({ ...entry, exists: false, isTold: false })
    return result
  }

  isNeeded(): boolean {
    return this.#entry?.isTold === false
  }

  async run(): Promise<void> {
    const entry = this.#entry
    if (!entry) return
    const namespace = namespaceOf(this.#ctx, this.#env, entry.name)
    await objectNamed(namespace, REGISTRY_NAME).dueqEnrol(entry)
    await this.#shared.transactions.outside(() => {
      if (JSON.stringify(this.#entry) !== JSON.stringify(entry)) return undefined
      return entry.exists ? this.#save({ ...entry, isTold: true }) : this.#vanish()
    })
  }

  get #entry(): Entry | null {
    const { sql } = this.#ctx.storage
    this.#known ??= hasTable(sql, 'dueq_listing')
      ? JSON.parse(sql.exec<{ entry: string }>('SELECT entry FROM dueq_listing').one().entry)
      : null
    return this.#known ?? null
  }

  #save(entry: Entry): void {
    const { sql } = this.#ctx.storage
    sql.exec('CREATE TABLE IF NOT EXISTS dueq_listing (id INTEGER PRIMARY KEY, entry TEXT)')
    sql.exec('INSERT OR REPLACE INTO dueq_listing VALUES (1, ?)', JSON.stringify(entry))
    // The transaction around this may yet roll back.
    this.#known = undefined
  }

  /** Only `deleteAll` ends an object's storage bill, but a subclass may have data of its own. */
  async #vanish(): Promise<void> {
    const { storage } = this.#ctx
    storage.sql.exec('DROP TABLE dueq_listing')
    this.#known = undefined
    const { alarm } = this.#shared
    if (!hasEntries(storage.sql)) alarm.cancel()
    const query = "SELECT 1 FROM sqlite_master WHERE name NOT GLOB '_cf_*' LIMIT 1"
    const others = [...storage.sql.exec(query), ...storage.kv.list({ limit: 1 })]
    if (others.length === 0) await storage.deleteAll()
  }
}
