import type { Page } from './page.ts'
import { addToCache, dropFromCache, fromCache } from './page-cache.ts'
import { unsealText } from './record.ts'
import { indexKey, pageKey, type Segment } from './segment.ts'
import type { StoreReads } from './store-errors.ts'

let readersMade = 0

/** Reads pages through the shared cache. */
export class PageReader {
  readonly #store: StoreReads
  readonly #cachePrefix = `${readersMade++}:`
  readonly #loading = new Map<string, Promise<unknown>>()
  #isClosed = false

  constructor(store: StoreReads) {
    this.#store = store
  }

  /** The last key of each page. */
  index(segment: Segment): string[] | Promise<string[]> {
    return segment.pages === 1 ? [segment.last] : this.#read(indexKey(segment))
  }

  page(segment: Segment, number: number): Page | Promise<Page> {
    return this.#read(pageKey(segment.id, number))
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
