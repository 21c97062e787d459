import { lastKeyOfPage, type Page } from './page.ts'
import { addToCache, dropFromCache, fromCache } from './page-cache.ts'
import { DamageError, unsealText } from './record.ts'
import { indexKey, pageKey, type Segment } from './segment.ts'
import type { StoreReads } from './store-errors.ts'

let readersMade = 0

/** Reads pages through the shared cache. */
export class PageReader {
  readonly #store: StoreReads
  readonly #cachePrefix = `${readersMade++}:`
  readonly #loading = new Map<string, Promise<unknown>>()
  readonly #onMended: (damage: DamageError) => void
  #isClosed = false

  /** `onMended` hears of damage that cost nothing. */
  constructor(store: StoreReads, onMended: (damage: DamageError) => void) {
    this.#onMended = onMended
    this.#store = store
  }

  /** The last key of each page. */
  index(segment: Segment): string[] | Promise<string[]> {
    if (segment.pages === 1) return [segment.last]
    const index = this.#read<string[]>(indexKey(segment))
    return index instanceof Promise ? index.catch((error) => this.#reindex(segment, error)) : index
  }

  page(segment: Segment, number: number): Page | Promise<Page> {
    return segment.lost?.includes(number) ? '' : this.#read(pageKey(segment.id, number))
  }

  /**
   * Keeps the next `count` pages of a run loaded or on their way, so that storage works while the
   * engine does. They begin at page `number` of `segments[at]`.
   */
  readAhead(segments: readonly Segment[], at: number, number: number, count: number): void {
    const keys: string[] = []
    for (let page = number, next = at; keys.length < 2 * count && next < segments.length; ) {
      const segment = segments[next] as Segment
      if (page === 0 && segment.pages > 1) keys.push(indexKey(segment))
      keys.push(pageKey(segment.id, page))
      if (++page === segment.pages) [page, next] = [0, next + 1]
    }
    const isMissing = (key: string): boolean => !this.#held(key)
    if (keys.slice(0, count).some(isMissing)) this.#load(keys.filter(isMissing))
  }

  /** Caches a page or an index. */
  keep(key: string, text: string): Page | string[] {
    const value = key.endsWith('index') ? text.split('\n') : text
    if (!this.#isClosed) addToCache(this.#cachePrefix + key, value, text.length)
    return value
  }

  close(): void {
    this.#isClosed = true
    dropFromCache(this.#cachePrefix)
  }

  /** Makes a damaged index again from its pages. */
  async #reindex(segment: Segment, error: unknown): Promise<string[]> {
    if (!(error instanceof DamageError)) throw error
    const index: string[] = []
    for (let number = 0; number < segment.pages - 1; number++) {
      const page = await this.page(segment, number)
      index.push(page ? lastKeyOfPage(page) : (index.at(-1) ?? ''))
    }
    // If the last page is not stored either, the index is not lost but has yet to be written.
    await this.page(segment, segment.pages - 1)
    this.#onMended(error)
    return this.keep(indexKey(segment), [...index, segment.last].join('\n')) as string[]
  }

  #read<T>(key: string): T | Promise<T> {
    return (this.#held(key) ?? this.#load([key])[0]) as T | Promise<T>
  }

  #held(key: string): unknown {
    return fromCache(this.#cachePrefix + key) ?? this.#loading.get(key)
  }

  /** A record that cannot be read fails only the caller that asks for it. */
  #load(keys: string[]): Promise<unknown>[] {
    const reading = this.#store.get(keys)
    return keys.map((key, at) => {
      const loading = reading.then((records) => this.keep(key, unsealText(key, records[at])))
      const forget = (): unknown => this.#loading.delete(key)
      this.#loading.set(key, loading)
      loading.then(forget, forget)
      return loading
    })
  }
}
