import { type Entry, expiryOf, TOMBSTONE } from './entry.ts'
import { prefixRange } from './record.ts'
import type { KeyRange } from './store.ts'

/** Sorted pages, which are added to but never changed. With several, a record indexes them. */
export interface Segment {
  id: string
  first: string
  last: string
  pages: number
  chars: number
  entries: number
  /** How many entries are deletions or expire, and when the last of them does. */
  mortal: number
  deadAt: number
  /** How many of those are deletions, which are dead already. */
  deletions?: number
  /** The pages that were found damaged, and read as empty. */
  lost?: number[]
}

export interface PageAddress {
  segmentId: string
  number: number
}

/** The sizes that shape storage. They are not part of the format, and tests shrink them. */
export interface Tuning {
  pageChars: number
  segmentPages: number
  /** The journal is folded into pages once it has this much text, or this many records. */
  journalChars: number
  journalRecords: number
}

export const DEFAULT_TUNING: Tuning = {
  // Chromium keeps values over 64 KiB in files of their own, which is slower and less safe.
  pageChars: 56 * 1024,
  segmentPages: 32,
  journalChars: 2 ** 20,
  journalRecords: 128,
}

export function pageKey(segmentId: string, page: number): string {
  return `p/${segmentId}/${page}`
}

/** `undefined` for the key of any other record. */
export function pageAddressOf(key: string): PageAddress | undefined {
  const [, segmentId, number] = /^p\/(\w+)\/(\d+)$/.exec(key) ?? []
  return segmentId === undefined ? undefined : { segmentId, number: Number(number) }
}

/** A segment that grows gets a new index, so that no cached one can be out of date. */
export function indexKey({ id, pages }: Segment): string {
  return `${pageKey(id, pages)}index`
}

export function segmentRange(segmentId: string): KeyRange {
  return prefixRange(`p/${segmentId}/`)
}

/** Packs entries, given in key order, into segments. */
export class SegmentWriter {
  readonly #tuning: Tuning
  readonly #newId: () => string
  readonly #write: (key: string, text: string) => void
  readonly #segments: Segment[] = []
  #open: Segment | undefined
  #index: string[] = []
  #lines: string[] = []
  #pageChars = 0
  /** How many pages of the open segment need no new index. One page has none. */
  #storedPages = 1

  constructor(tuning: Tuning, newId: () => string, write: (key: string, text: string) => void) {
    this.#tuning = tuning
    this.#newId = newId
    this.#write = write
  }

  /** Goes on from the end of a stored segment, which `finish` then gives in its new form. */
  resume(segment: Segment, index: readonly string[]): void {
    this.#open = { ...segment }
    this.#index = [...index]
    this.#storedPages = segment.pages
  }

  add(key: string, entry: Entry): void {
    const line = `${key}\t${entry}\n`
    if (this.#pageChars + line.length > this.#tuning.pageChars) this.#endPage()
    if (this.#index.length >= this.#tuning.segmentPages) this.#endSegment()
    this.#open ??= {
      id: this.#newId(),
      first: key,
      last: key,
      pages: 0,
      chars: 0,
      entries: 0,
      mortal: 0,
      deadAt: 0,
    }
    const segment = this.#open
    this.#lines.push(line)
    this.#pageChars += line.length
    segment.last = key
    segment.chars += line.length
    segment.entries++
    const expiresAt = expiryOf(entry)
    if (expiresAt === Infinity) return
    segment.mortal++
    if (entry === TOMBSTONE) segment.deletions = (segment.deletions ?? 0) + 1
    segment.deadAt = Math.max(segment.deadAt, expiresAt)
  }

  finish(): Segment[] {
    this.#endPage()
    this.#endSegment()
    return this.#segments
  }

  #endPage(): void {
    if (!this.#open || this.#pageChars === 0) return
    this.#write(pageKey(this.#open.id, this.#open.pages++), this.#lines.join(''))
    this.#index.push(this.#open.last)
    this.#lines = []
    this.#pageChars = 0
  }

  #endSegment(): void {
    if (!this.#open) return
    if (this.#open.pages > this.#storedPages) {
      this.#write(indexKey(this.#open), this.#index.join('\n'))
    }
    // A copy, since its keys may be slices that would keep whole pages in memory.
    this.#segments.push(structuredClone(this.#open))
    this.#open = undefined
    this.#storedPages = 1
    this.#index = []
  }
}
