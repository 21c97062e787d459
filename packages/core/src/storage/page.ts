import type { Entry } from './entry.ts'

/**
 * Lines of key, tab and entry, in key order. A page is searched as it is stored, so it costs no
 * parsing to load and no more memory than its text.
 */
export type Page = string

export function keyAt(page: Page, lineStart: number): string {
  return page.slice(lineStart, page.indexOf('\t', lineStart))
}

export function entryAt(page: Page, lineStart: number, key: string): Entry {
  const start = lineStart + key.length + 1
  return page.slice(start, page.indexOf('\n', start))
}

export function lastKeyOfPage(page: Page): string {
  return keyAt(page, page.lastIndexOf('\n', page.length - 2) + 1)
}

/** Where the first line with a key of at least `key` starts, or the page's length. */
export function seekLine(page: Page, key: string): number {
  let low = 0
  let high = page.length
  while (low < high) {
    // The first line that starts past the middle, or else the lowest one left.
    const next = page.indexOf('\n', (low + high) >>> 1) + 1
    const line = next < high ? next : low
    if (keyAt(page, line) < key) low = page.indexOf('\n', line) + 1
    else high = line
  }
  return low
}

/** The index of the first element whose last key is at least `key`, or the list's length. */
export function seekIndex<T>(list: readonly T[], key: string, lastKey: (of: T) => string): number {
  let low = 0
  let high = list.length
  while (low < high) {
    const middle = (low + high) >>> 1
    if (lastKey(list[middle] as T) < key) low = middle + 1
    else high = middle
  }
  return low
}
