import type { OrderedMap } from '../storage/ordered-map.ts'
import type { Row } from '../storage/table.ts'
import { NAMED_READY, textKey } from './layout.ts'
import type { Transaction } from './transaction.ts'

/** A row of the `names` table. */
interface NameEntry {
  count: number
  /** None of its jobs has a lower key. It spares each scan the deleted rows of earlier ones. */
  from: string
}

interface Cache {
  /** The value of `Meta.namesVersion` that it stands for. */
  version: number
  entries: Map<string, NameEntry>
  /** The same array until a name comes or goes. */
  list?: string[]
}

/** Kept from one commit to the next, so that a commit costs nothing for the names it leaves alone. */
const caches = new WeakMap<OrderedMap, Cache>()

/**
 * Ready jobs that have names lie in one table, in order. This counts them by name, and keeps an
 * index by name, so that a consumer can pass over the names that it lacks.
 */
export class ReadyNames {
  readonly #tx: Transaction
  readonly #changed = new Set<string>()
  #cache: Cache = { version: 0, entries: new Map() }

  constructor(tx: Transaction) {
    this.#tx = tx
  }

  async load(): Promise<void> {
    const { map, meta } = this.#tx
    let cache = caches.get(map)
    if (cache?.version !== meta.namesVersion) {
      const rows = await this.#tx.table('names').scan(Infinity)
      const entries = new Map(rows.map(([key, text]) => [JSON.parse(key), JSON.parse(text)]))
      cache = { version: meta.namesVersion, entries }
      caches.set(map, cache)
    }
    this.#cache = cache
  }

  /** The names of all the ready jobs, with `''` for those that have none. */
  get list(): string[] {
    const { lanes } = this.#tx.meta
    this.#cache.list ??= [...this.#cache.entries.keys()]
    const { list, entries } = this.#cache
    if (lanes.size === 0) return list
    return [...lanes.keys()].filter((name) => !entries.has(name)).concat(list)
  }

  has(name: string): boolean {
    return this.#cache.entries.has(name)
  }

  get isEmpty(): boolean {
    return this.#cache.entries.size === 0
  }

  add(name: string, key: string): void {
    const { count = 0, from = key } = this.#cache.entries.get(name) ?? {}
    this.#tx.table('byName').set(textKey(name) + key, '')
    this.#set(name, { count: count + 1, from: key < from ? key : from })
  }

  remove(name: string, key: string): void {
    const { count, from } = this.#cache.entries.get(name) as NameEntry
    this.#tx.table('byName').delete(textKey(name) + key)
    this.#set(name, count > 1 ? { count: count - 1, from } : undefined)
  }

  /** The keys of the first `limit` jobs with one name. */
  async keysOf(name: string, limit: number): Promise<string[]> {
    const entry = this.#cache.entries.get(name) as NameEntry
    const prefix = textKey(name)
    const wanted = Math.min(limit, entry.count)
    const rows = await this.#tx.table('byName').scan(wanted, prefix + entry.from, `${prefix}~`)
    const keys = rows.map(([key]) => key.slice(prefix.length))
    // Stored only with the name's next change, so that a look that takes nothing writes nothing.
    if (keys[0] && keys[0] !== entry.from) this.#remember(name, { ...entry, from: keys[0] })
    return keys
  }

  async rowOf(key: string): Promise<Row> {
    return [key, (await this.#tx.map.table(NAMED_READY).get(key)) as string]
  }

  /** For when its tables have been emptied. */
  forgetAll(): void {
    for (const name of [...this.#cache.entries.keys()]) this.#set(name, undefined)
  }

  /** Stores the counts that have changed. */
  finish(): void {
    if (this.#changed.size === 0) return
    const cache = this.#cache
    const table = this.#tx.table('names')
    for (const name of this.#changed) {
      const entry = cache.entries.get(name)
      if (entry) table.set(textKey(name), JSON.stringify(entry))
      else table.delete(textKey(name))
    }
    cache.version = ++this.#tx.meta.namesVersion
    this.#tx.map.onRollback(() => cache.version--)
  }

  #set(name: string, entry: NameEntry | undefined): void {
    this.#changed.add(name)
    this.#remember(name, entry)
  }

  #remember(name: string, entry: NameEntry | undefined): void {
    const cache = this.#cache
    const put = (value: NameEntry | undefined): void => {
      if (cache.entries.has(name) !== Boolean(value)) cache.list = undefined
      if (value) cache.entries.set(name, value)
      else cache.entries.delete(name)
    }
    const before = cache.entries.get(name)
    this.#tx.map.onRollback(() => put(before))
    put(entry)
  }
}
