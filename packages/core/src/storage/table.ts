import { type Entry, entryValue, isLive, TOMBSTONE, toEntry } from './entry.ts'
import type { PageReader } from './page-reader.ts'
import {
  type Cursor,
  findInRuns,
  keyAfter,
  openCursors,
  type Run,
  segmentFor,
  trimRuns,
  walk,
} from './run.ts'
import type { PageAddress, Segment } from './segment.ts'
import { SortedMap } from './sorted-map.ts'

export type Row = [key: string, value: string]

/** What a table needs of the map that it belongs to. */
export interface TableOwner {
  readonly reader: PageReader
  readonly now: number
  onRollback(undo: () => void): void
  record(change: string): void
}

/** The first character of a journal line. */
const SET = '+'
const DELETE_BELOW = '<'
const TRUNCATE = '!'

/**
 * Strings in key order: recent changes in memory, over sorted runs on disk. A key holds no tab or
 * line break, and a value no line break. Writes never read, so they are synchronous.
 */
export class Table {
  readonly name: string
  recent = new SortedMap<Entry>()
  /** Newest first. */
  runs: readonly Run[] = []
  readonly #owner: TableOwner

  constructor(name: string, owner: TableOwner) {
    this.name = name
    this.#owner = owner
  }

  /** True only if it holds nothing at all, not even deletions. */
  get isBlank(): boolean {
    return this.recent.firstKey === undefined && this.runs.length === 0
  }

  /** An earlier `asOf` finds rows that have expired since, unless their room was reclaimed. */
  async get(key: string, asOf = this.#owner.now): Promise<string | undefined> {
    const entry = this.recent.get(key) ?? (await findInRuns(this.runs, key, this.#owner.reader))
    return entry !== undefined && isLive(entry, asOf) ? entryValue(entry) : undefined
  }

  /** Up to `limit` rows, with keys from `from` and below `to`. It ends once they pass `maxChars`. */
  async scan(limit: number, from = '', to?: string, maxChars = Infinity): Promise<Row[]> {
    const rows: Row[] = []
    if (limit <= 0 || this.isBlank) return rows
    const { reader, now } = this.#owner
    const stored = this.runs.length > 0 ? await openCursors(this.runs, from, reader) : []
    let lastDeadAtHead: string | undefined
    let chars = 0
    await walk([new RecentCursor(this.recent, from), ...stored], (key, entry) => {
      if (to !== undefined && key >= to) return false
      if (isLive(entry, now)) {
        chars += entry.length
        return rows.push([key, entryValue(entry)]) < limit && chars < maxChars
      }
      if (from === '' && rows.length === 0) lastDeadAtHead = key
      return true
    })
    // No reader can tell, so it needs no journal line, and the next scan starts past them.
    if (lastDeadAtHead !== undefined) this.#deleteBelow(keyAfter(lastDeadAtHead))
    return rows
  }

  async first(): Promise<Row | undefined> {
    return (await this.scan(1))[0]
  }

  /** With `expiresAt`, the row reads as absent from then on, and its room is reclaimed later. */
  set(key: string, value: string, expiresAt?: number): void {
    this.#write(key, toEntry(value, expiresAt))
  }

  delete(key: string): void {
    this.#write(key, TOMBSTONE)
  }

  /** Deletes `key` and all before it, at a cost that does not depend on how many are stored. */
  deleteThrough(key: string): void {
    this.#owner.record(`${DELETE_BELOW}${this.name}\t${keyAfter(key)}\t`)
    this.#deleteBelow(keyAfter(key))
  }

  truncate(): void {
    if (this.isBlank) return
    this.#owner.record(`${TRUNCATE}${this.name}\t\t`)
    this.replace([], new SortedMap())
  }

  /** Changes how the rows are held, which must not change what they are. */
  replace(runs: readonly Run[], recent = this.recent): void {
    const before = { runs: this.runs, recent: this.recent }
    this.#owner.onRollback(() => Object.assign(this, before))
    this.runs = runs
    this.recent = recent
  }

  /** Has a damaged page read as empty from now on. False if it is not one of this table's. */
  dropPage({ segmentId, number }: PageAddress): boolean {
    const holds = (run: Run): boolean => run.segments.some(({ id }) => id === segmentId)
    if (!this.runs.some(holds)) return false
    const drop = (segment: Segment): Segment =>
      segment.id === segmentId ? { ...segment, lost: [...(segment.lost ?? []), number] } : segment
    this.replace(this.runs.map((run) => ({ ...run, segments: run.segments.map(drop) })))
    return true
  }

  /** Journal lines that rebuild `recent`. */
  recentChanges(): string[] {
    return Array.from(this.recent.entries(), ([key, entry]) => this.#setLine(key, entry))
  }

  /** Repeats one journal line. */
  static replay(change: string, tableNamed: (name: string) => Table): void {
    const keyStart = change.indexOf('\t') + 1
    const keyEnd = change.indexOf('\t', keyStart)
    const table = tableNamed(change.slice(1, keyStart - 1))
    const key = change.slice(keyStart, keyEnd)
    if (change[0] === SET) table.#put(key, change.slice(keyEnd + 1))
    else if (change[0] === DELETE_BELOW) table.#deleteBelow(key)
    else table.replace([], new SortedMap())
  }

  #setLine(key: string, entry: Entry): string {
    return `${SET}${this.name}\t${key}\t${entry}`
  }

  #write(key: string, entry: Entry): void {
    this.#owner.record(this.#setLine(key, entry))
    this.#put(key, entry)
  }

  #put(key: string, entry: Entry): void {
    const leavesNoTrace = entry === TOMBSTONE && !this.runs.some((run) => segmentFor(run, key))
    const old = this.recent.set(key, leavesNoTrace ? undefined : entry)
    this.#owner.onRollback(() => this.recent.set(key, old))
  }

  #deleteBelow(key: string): void {
    this.#owner.onRollback(this.recent.deleteBelow(key))
    if (this.runs.length > 0) this.replace(trimRuns(this.runs, key))
  }
}

class RecentCursor implements Cursor {
  key: string | undefined
  entry: Entry = ''
  readonly #entries: Iterator<[string, Entry], undefined>

  constructor(recent: SortedMap<Entry>, from: string) {
    this.#entries = recent.entries(from)
    this.next()
  }

  next(): undefined {
    const { value } = this.#entries.next()
    this.key = value?.[0]
    this.entry = value?.[1] ?? ''
  }
}
