import { Blobs } from './blobs.ts'
import type { PageReader } from './page-reader.ts'
import type { PageAddress } from './segment.ts'
import type { StoreReads } from './store-errors.ts'
import { Table, type TableOwner } from './table.ts'

export interface Savepoint {
  undos: number
  changes: number
  changedChars: number
}

const START: Savepoint = { undos: 0, changes: 0, changedChars: 0 }

/** Named tables and blobs, with the changes made since the last commit and a way to undo them. */
export class OrderedMap implements TableOwner {
  readonly reader: PageReader
  readonly blobs: Blobs
  readonly tables = new Map<string, Table>()
  /** The time by which rows expire. */
  now = 0
  /** While the clock is in doubt: rows that expire after `since` are not reclaimed before `until`. */
  doubt: { since: number; until: number } | undefined
  /** The journal lines of the next commit. */
  changes: string[] = []
  changedChars = 0
  #undos: (() => void)[] = []

  constructor(store: StoreReads, reader: PageReader) {
    this.reader = reader
    this.blobs = new Blobs(store, (undo) => this.onRollback(undo))
  }

  /** Rows that had expired by this time may be dropped for good. */
  get reclaimTime(): number {
    return this.doubt && this.now < this.doubt.until
      ? Math.min(this.doubt.since, this.now)
      : this.now
  }

  /** When rows that expire at `time` may be dropped for good. */
  reclaimableAt(time: number): number {
    return this.doubt && time > this.doubt.since ? Math.max(time, this.doubt.until) : time
  }

  /** A name holds no tab or line break. */
  table(name: string): Table {
    let table = this.tables.get(name)
    if (!table) {
      table = new Table(name, this)
      this.tables.set(name, table)
    }
    return table
  }

  /** Has a damaged page read as empty from now on. Returns the name of its table. */
  dropPage(page: PageAddress): string | undefined {
    for (const table of this.tables.values()) if (table.dropPage(page)) return table.name
    return undefined
  }

  record(change: string): void {
    this.changes.push(change)
    this.changedChars += change.length + 1
  }

  onRollback(undo: () => void): void {
    this.#undos.push(undo)
  }

  savepoint(): Savepoint {
    return {
      undos: this.#undos.length,
      changes: this.changes.length,
      changedChars: this.changedChars,
    }
  }

  /** Undoes everything since a savepoint, or since the last commit. */
  rollback(to: Savepoint = START): void {
    for (const undo of this.#undos.splice(to.undos).reverse()) undo()
    this.changes.length = to.changes
    this.changedChars = to.changedChars
  }

  /** Makes the present state the one that a rollback returns to. */
  settle(): void {
    this.#undos = []
    this.changes = []
    this.changedChars = 0
    this.blobs.settle()
  }
}
