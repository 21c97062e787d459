import type { Entry } from './entry.ts'
import { entryAt, keyAt, type Page, seekIndex, seekLine } from './page.ts'
import type { PageReader } from './page-reader.ts'
import type { Segment } from './segment.ts'

/** One sorted layer of a table. Where a newer run has the same key, that one counts. */
export interface Run {
  readonly segments: readonly Segment[]
  /** Keys below this are gone. Raising it deletes from the head and leaves nothing to scan. */
  readonly from: string
  /** Shared by the neighbouring runs of a merge that is under way. */
  readonly merge?: string
  /** Marks the run that the merge is writing. */
  readonly isOutput?: boolean
}

const lastKeyOf = (segment: Segment): string => segment.last
const itself = (key: string): string => key

/** The least key that is greater than `key`. */
export function keyAfter(key: string): string {
  return `${key}\0`
}

export function sumOver(runs: readonly Run[], measure: (segment: Segment) => number): number {
  let sum = 0
  for (const run of runs) for (const segment of run.segments) sum += measure(segment)
  return sum
}

export function charsIn(runs: readonly Run[]): number {
  return sumOver(runs, (segment) => segment.chars)
}

/** The runs without their keys below `from`. */
export function trimRuns(runs: readonly Run[], from: string): Run[] {
  const trimmed: Run[] = []
  for (const run of runs) {
    const gone = seekIndex(run.segments, from, lastKeyOf)
    if (gone === run.segments.length) continue
    const segments = gone === 0 ? run.segments : run.segments.slice(gone)
    trimmed.push(from > run.from ? { ...run, segments, from } : run)
  }
  return trimmed
}

/** The one segment of a run that could hold `key`. This reads nothing. */
export function segmentFor(run: Run, key: string): Segment | undefined {
  if (key < run.from) return undefined
  const segment = run.segments[seekIndex(run.segments, key, lastKeyOf)]
  return segment && segment.first <= key ? segment : undefined
}

export async function findInRuns(
  runs: readonly Run[],
  key: string,
  reader: PageReader,
): Promise<Entry | undefined> {
  for (const run of runs) {
    const segment = segmentFor(run, key)
    if (!segment) continue
    const page = await reader.page(segment, seekIndex(await reader.index(segment), key, itself))
    const line = seekLine(page, key)
    if (line < page.length && keyAt(page, line) === key) return entryAt(page, line, key)
  }
  return undefined
}

/** A position in a sorted sequence. `key` is `undefined` past the end. */
export interface Cursor {
  readonly key: string | undefined
  readonly entry: Entry
  /** Returns a promise only when it has to load a page. */
  next(): Promise<void> | undefined
}

/** For all the runs of one walk together. Up to twice as many are loaded. */
const READ_AHEAD_PAGES = 8

class RunCursor implements Cursor {
  key: string | undefined
  entry: Entry = ''
  readonly #segments: readonly Segment[]
  readonly #reader: PageReader
  readonly #readAhead: number
  #segmentAt = 0
  #pageAt = 0
  #page: Page = ''
  #line = 0

  private constructor(run: Run, reader: PageReader, readAhead: number) {
    this.#segments = run.segments
    this.#reader = reader
    this.#readAhead = readAhead
  }

  /** At the run's first key of at least `from`. */
  static async open(
    run: Run,
    from: string,
    reader: PageReader,
    readAhead: number,
  ): Promise<RunCursor> {
    const cursor = new RunCursor(run, reader, readAhead)
    const key = from > run.from ? from : run.from
    cursor.#segmentAt = seekIndex(run.segments, key, lastKeyOf)
    const segment = run.segments[cursor.#segmentAt]
    if (!segment) return cursor
    if (key > segment.first) cursor.#pageAt = seekIndex(await reader.index(segment), key, itself)
    cursor.#page = await reader.page(segment, cursor.#pageAt)
    cursor.#line = seekLine(cursor.#page, key)
    await cursor.next()
    return cursor
  }

  next(): Promise<void> | undefined {
    if (this.#line === this.#page.length) return this.#turnPage()
    this.#read(this.#line)
    return undefined
  }

  #read(line: number): void {
    this.key = keyAt(this.#page, line)
    this.entry = entryAt(this.#page, line, this.key)
    this.#line = line + this.key.length + this.entry.length + 2
  }

  async #turnPage(): Promise<void> {
    if (++this.#pageAt === this.#segments[this.#segmentAt]?.pages) {
      this.#segmentAt++
      this.#pageAt = 0
    }
    this.key = undefined
    const segment = this.#segments[this.#segmentAt]
    if (!segment) return
    this.#reader.readAhead(this.#segments, this.#segmentAt, this.#pageAt, this.#readAhead)
    this.#page = await this.#reader.page(segment, this.#pageAt)
    this.#line = 0
    // A lost page is empty.
    await this.next()
  }
}

export function openCursors(
  runs: readonly Run[],
  from: string,
  reader: PageReader,
): Promise<Cursor[]> {
  const readAhead = Math.max(2, Math.floor(READ_AHEAD_PAGES / runs.length))
  return Promise.all(runs.map((run) => RunCursor.open(run, from, reader, readAhead)))
}

/**
 * Visits each key once, in order, with its entry in the first cursor that has it, for as long as
 * `visit` returns true.
 */
export async function walk(
  cursors: readonly Cursor[],
  visit: (key: string, entry: Entry) => boolean,
): Promise<void> {
  for (;;) {
    let least: string | undefined
    let entry = ''
    for (const cursor of cursors) {
      if (cursor.key === undefined || (least !== undefined && cursor.key >= least)) continue
      least = cursor.key
      entry = cursor.entry
    }
    if (least === undefined || !visit(least, entry)) return
    for (const cursor of cursors) {
      const loading = cursor.key === least && cursor.next()
      if (loading) await loading
    }
  }
}
