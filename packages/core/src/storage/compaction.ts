import { type Entry, isLive, TOMBSTONE } from './entry.ts'
import type { OrderedMap } from './ordered-map.ts'
import { DamageError, seal } from './record.ts'
import {
  charsIn,
  keyAfter,
  openCursors,
  type Run,
  segmentFor,
  sumOver,
  trimRuns,
  walk,
} from './run.ts'
import { type Segment, SegmentWriter, type Tuning } from './segment.ts'
import { SortedMap } from './sorted-map.ts'
import type { Bytes } from './store.ts'
import type { Table } from './table.ts'

/** Runs merge when together they are this many times the largest, so a row is seldom rewritten. */
const GROWTH = 5.5
/** A table is rewritten whole once one entry in this many is dead. */
const RECLAIM_ONE_IN = 3
/** A table with so few entries can only be large through old versions of large values. */
const FEW_ENTRIES = 256

/** When rewriting a table would free enough room to be worth it. */
export function reclaimAt(runs: readonly Run[], tuning: Tuning): number {
  const chars = charsIn(runs)
  let stillNeeded = sumOver(runs, (segment) => segment.entries) / RECLAIM_ONE_IN
  stillNeeded -= sumOver(runs, (segment) => segment.deletions ?? 0)
  // Each deletion frees the row that it hides as well, so a smaller table is worth it.
  if (stillNeeded <= 0 && chars >= tuning.journalChars / 4) return 0
  if (chars < tuning.journalChars / 2) return Infinity
  const segments = runs.flatMap((run) => run.segments).sort((a, b) => a.deadAt - b.deadAt)
  for (const segment of segments) {
    stillNeeded -= segment.mortal - (segment.deletions ?? 0)
    if (stillNeeded <= 0) return segment.deadAt
  }
  return Infinity
}

function fitsIn(entries: SortedMap<Entry>, limitChars: number): boolean {
  let chars = 0
  for (const [key, entry] of entries.entries()) {
    chars += key.length + entry.length
    if (chars > limitChars) return false
  }
  return true
}

/**
 * The work of one checkpoint: recent changes become new runs, and runs are merged a slice at a
 * time. A slice moves the lowest keys of some runs into one, so the table is whole in between.
 */
export class Compaction {
  readonly records: [string, Bytes][] = []
  /** To be cached once they are stored, since a queue soon reads what it has just been given. */
  readonly flushed: [key: string, text: string][] = []
  /** The changes of tables too small to be worth a page, which stay in the journal. */
  readonly carried: string[] = []
  readonly #map: OrderedMap
  readonly #tuning: Tuning
  readonly #newId: () => string
  readonly #unpaged: readonly string[]
  #carriedChars = 0

  /** The `unpaged` tables never leave the journal. */
  constructor(map: OrderedMap, tuning: Tuning, newId: () => string, unpaged: readonly string[]) {
    this.#unpaged = unpaged
    this.#map = map
    this.#tuning = tuning
    this.#newId = newId
  }

  /** `inflowChars` is how much has changed since the last checkpoint. */
  async run(inflowChars: number, leastMergeChars: number): Promise<void> {
    const tables = [...this.#map.tables.values()].sort((a, b) => b.runs.length - a.runs.length)
    // Merging first, since it can read only the runs that are already stored. It must outpace
    // the flushes, and works harder when runs pile up.
    const pace = 1.5 + (tables[0]?.runs.length ?? 0) / 6
    let budgetChars = Math.max(inflowChars * pace, leastMergeChars)
    for (const table of tables) {
      if (budgetChars <= 0) break
      budgetChars -= await this.#merge(table, budgetChars)
    }
    for (const table of tables) if (!this.#carry(table)) await this.#flush(table)
  }

  /**
   * Writes what `fill` adds after a run's segments, and returns them all. It fills up the last one
   * first, since each checkpoint lists every segment.
   */
  async #append(
    segments: readonly Segment[],
    fill: (writer: SegmentWriter) => unknown,
    texts?: [string, string][],
  ): Promise<Segment[]> {
    const writer = new SegmentWriter(this.#tuning, this.#newId, (key, text) => {
      this.records.push(seal(key, text))
      texts?.push([key, text])
    })
    const kept = [...segments]
    const last = kept.at(-1)
    try {
      if (last) writer.resume(last, await this.#map.reader.index(last))
      kept.pop()
    } catch (error) {
      // Its index is damaged, or is among this checkpoint's records. A new segment will do.
      if (!(error instanceof DamageError)) throw error
    }
    await fill(writer)
    return [...kept, ...writer.finish()]
  }

  /** Leaves a table's changes in the journal, if they are few. */
  #carry(table: Table): boolean {
    const { pageChars } = this.#tuning
    const limitChars = Math.max(pageChars / 8, pageChars / 2 - this.#carriedChars)
    if (!this.#unpaged.includes(table.name) && !fitsIn(table.recent, limitChars)) return false
    for (const change of table.recentChanges()) {
      this.carried.push(change)
      this.#carriedChars += change.length
    }
    return true
  }

  async #flush(table: Table): Promise<void> {
    const [newest, ...older] = table.runs
    // Keys that only ever grow, as in a first-in, first-out queue, never need a merge.
    const extendsNewest =
      newest !== undefined &&
      newest.merge === undefined &&
      (newest.segments.at(-1)?.last as string) < (table.recent.firstKey as string)
    const [run, rest] = extendsNewest ? [newest, older] : [{ segments: [], from: '' }, table.runs]
    const fill = (writer: SegmentWriter): void => {
      for (const [key, entry] of table.recent.entries()) writer.add(key, entry)
    }
    const segments = await this.#append(run.segments, fill, this.flushed)
    table.replace([{ ...run, segments }, ...rest], new SortedMap<Entry>())
  }

  /** Works on a table's merges, newest first. Returns how much it read. */
  async #merge(table: Table, budgetChars: number): Promise<number> {
    let runs = this.#startMerges(table.runs)
    let readChars = 0
    for (const merge of new Set(runs.map((run) => run.merge))) {
      if (merge === undefined || readChars >= budgetChars) continue
      const slice = await this.#mergeSlice(runs, merge, budgetChars - readChars)
      runs = slice.runs
      readChars += slice.readChars
      table.replace(runs)
    }
    return readChars
  }

  #startMerges(runs: readonly Run[]): readonly Run[] {
    const [from, to] = this.#wantsRewrite(runs) ? [0, runs.length] : this.#crowdedSpan(runs)
    if (from === to) return runs
    const merge = this.#newId()
    return runs.map((run, at) => (at >= from && at < to ? { ...run, merge } : run))
  }

  #wantsRewrite(runs: readonly Run[]): boolean {
    if (runs.some((run) => run.merge !== undefined)) return false
    if (reclaimAt(runs, this.#tuning) <= this.#map.reclaimTime) return true
    return (
      runs.length > 2 &&
      charsIn(runs) > 2 * this.#tuning.journalChars &&
      sumOver(runs, (segment) => segment.entries) <= FEW_ENTRIES
    )
  }

  /** The newest neighbours that have grown enough together, and are not being merged already. */
  #crowdedSpan(runs: readonly Run[]): [from: number, to: number] {
    const sizes = runs.map((run) => Math.max(charsIn([run]), this.#tuning.pageChars))
    for (let from = 0; from < runs.length; from++) {
      let total = 0
      let largest = 0
      let end = from
      for (let at = from; at < runs.length && runs[at]?.merge === undefined; at++) {
        total += sizes[at] as number
        largest = Math.max(largest, sizes[at] as number)
        if (total >= GROWTH * largest) end = at + 1
      }
      if (end > from) return [from, end]
    }
    return [0, 0]
  }

  async #mergeSlice(
    runs: readonly Run[],
    merge: string,
    budgetChars: number,
  ): Promise<{ runs: Run[]; readChars: number }> {
    const members = runs.filter((run) => run.merge === merge)
    const start = runs.indexOf(members[0] as Run)
    const older = runs.slice(start + members.length)
    const inputs = members.filter((run) => !run.isOutput)
    const output = members.find((run) => run.isOutput)

    let readChars = 0
    let lastKey = ''
    const fill = async (writer: SegmentWriter): Promise<void> =>
      walk(await openCursors(inputs, '', this.#map.reader), (key, entry) => {
        if (isLive(entry, this.#map.reclaimTime)) writer.add(key, entry)
        else if (older.some((run) => segmentFor(run, key))) writer.add(key, TOMBSTONE)
        lastKey = key
        readChars += key.length + entry.length + 2
        return readChars < budgetChars
      })
    const segments = await this.#append(output?.segments ?? [], fill)

    // A walk that ended by itself has read them whole, though they may end in lost pages.
    const left = readChars < budgetChars ? [] : trimRuns(inputs, keyAfter(lastKey))
    const merged: Run = { segments, from: output?.from ?? '' }
    const written = left.length > 0 ? { ...merged, merge, isOutput: true } : merged
    const kept = segments.length > 0 ? [...left, written] : left
    return { runs: [...runs.slice(0, start), ...kept, ...older], readChars }
  }
}
