/** For all the queues in one worker or isolate together. */
const BUDGET_CHARS = 12 * 2 ** 20
/** With less, one commit would read the same pages again and again. */
const LEAST_CHARS = 2 ** 20

interface Cached {
  value: unknown
  chars: number
}

/** In order of last use. */
const cache = new Map<string, Cached>()
let totalChars = 0
let limitChars = BUDGET_CHARS

export function fromCache<T>(key: string): T | undefined {
  const cached = cache.get(key)
  if (!cached) return undefined
  cache.delete(key)
  cache.set(key, cached)
  return cached.value as T
}

export function addToCache(key: string, value: unknown, chars: number): void {
  if (chars > BUDGET_CHARS / 4) return
  evict(key)
  cache.set(key, { value, chars })
  totalChars += chars
  trim()
}

/** Keeps the cache smaller for as long as memory is needed for something else. */
export function limitCache(chars: number): void {
  limitChars = Math.min(Math.max(chars, LEAST_CHARS), BUDGET_CHARS)
  if (totalChars > limitChars) trim()
}

function trim(): void {
  for (const oldest of cache.keys()) {
    if (totalChars <= limitChars) break
    evict(oldest)
  }
}

export function dropFromCache(prefix: string): void {
  for (const key of cache.keys()) if (key.startsWith(prefix)) evict(key)
}

function evict(key: string): void {
  totalChars -= cache.get(key)?.chars ?? 0
  cache.delete(key)
}
